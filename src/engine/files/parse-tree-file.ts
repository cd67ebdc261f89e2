import * as v from "valibot";
import { oneLine } from "../../wording/format";
import { InputError, type ErrorCode } from "../../protocol/errors";
import { FORMAT, savedTreeSchema, VERSION, type SavedTree } from "../../model/saved/saved-tree";
import { findFault } from "./tree-faults";
import { nodeSchema } from "../../model/tree";
import { migrate } from "../../model/saved/migrate";

const LONGEST_FAULT = 200;
const CONFLICT_MARK = /^<{7} /m;

function refusal(code: ErrorCode, finding: string, advice: string): InputError {
  return new InputError(`${finding} ${advice}`, { code, finding });
}

export function notATreeFile(name: string): InputError {
  return refusal("not-a-tree-file", `${name} is not a SplitLens tree file.`, "Choose a saved .tree.json file.");
}

/**
 * Reads an untrusted tree file, called `name` in messages. What it returns is safe to draw, export and predict with.
 * @param firstNodes Nodes that were taken out of the text to shorten it.
 */
export function parseSavedTree(text: string, name: string, firstNodes: unknown[] = []): SavedTree {
  const damaged = (fault: string): InputError =>
    refusal(
      "damaged-tree-file",
      `${name} is damaged: ${oneLine(fault.length > LONGEST_FAULT ? `${fault.slice(0, LONGEST_FAULT)}…` : fault)}.`,
      "Restore it from a copy, or fit the tree again.",
    );
  let json: { format?: unknown; version?: unknown; tree?: { nodes?: unknown } } | null;
  try {
    json = JSON.parse(text.replace(/^\ufeff/, ""));
  } catch {
    if (!text.includes(`"${FORMAT}"`)) throw notATreeFile(name);
    throw damaged(CONFLICT_MARK.test(text) ? "it has an unresolved merge conflict" : "it is not complete, valid JSON");
  }
  if (json?.format !== FORMAT) throw notATreeFile(name);
  if (typeof json.version === "number" && json.version > VERSION) {
    const finding = `${name} was saved by a newer SplitLens, in format version ${json.version}.`;
    throw refusal("newer-tree-file", finding, `This one reads version ${VERSION}: update SplitLens to open it.`);
  }
  if (Array.isArray(json.tree?.nodes)) json.tree.nodes = firstNodes.concat(json.tree.nodes);
  // Parsing copies what it checks. Sound nodes are kept as they are, so that a large tree is not held twice.
  const nodes = json.tree?.nodes;
  const areSound = Array.isArray(nodes) && nodes.every((node) => v.is(nodeSchema, node));
  const rest = areSound ? { ...json, tree: { ...json.tree, nodes: [] } } : json;
  const result = v.safeParse(savedTreeSchema, rest, { abortEarly: true });
  if (!result.success) throw damaged(wordIssue(result.issues[0]));
  const { version, data, recipe, reading, tree } = result.output;
  if (areSound) tree.nodes = nodes;
  const fault = findFault({ tree, reading });
  if (fault) throw damaged(fault);
  const steers = [...tree.nodes.map(({ forced }) => forced?.steer), ...tree.notes.map(({ steer }) => steer)];
  if (steers.some((steer) => steer !== undefined && !recipe.steering?.[steer]))
    throw damaged("its tree refers to a steering decision that its recipe does not have");
  return migrate({ data, recipe, reading, tree }, version);
}

function wordIssue(issue: v.BaseIssue<unknown>): string {
  const path = v.getDotPath(issue);
  if (issue.expected === "never") return `${path} is not a field of a tree file`;
  return issue.received === "undefined" ? `${path} is missing` : `${path} cannot be ${issue.received}`;
}
