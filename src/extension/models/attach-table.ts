import * as vscode from "vscode";
import type { OpenModel, TableChoice } from "../../engine/open-tree/open-model";
import type { ScoringOptions } from "../../model/saved/reading";
import type { ColumnMatch } from "../../protocol/ensemble";
import { detailsOf, InputError } from "../../protocol/errors";
import { wordPairs } from "../../wording/ensemble";
import { countOf } from "../../wording/format";
import { choicesFor } from "../../wording/remedies";
import { pickSheet } from "../commands/sheet-picker";
import { WorkspaceFile } from "../files/workspace-file";
import { literal, showFailure } from "../messages";

const MOST_PAIRS = 12;

/** Asks what is needed to set a model on a table, and attaches it. It reports its own failure. */
export async function attachTable(model: OpenModel, uri: vscode.Uri): Promise<void> {
  const file = new WorkspaceFile(uri);
  const attempt = async (read: ScoringOptions, answers?: TableChoice["options"]): Promise<void> => {
    try {
      answers ??= await askAbout(await model.match(file, read), file.name);
      if (answers) await model.attach({ file, options: { ...read, ...answers } });
    } catch (error) {
      const change = await remedyFor(error, file.name);
      if (change) await attempt({ ...read, ...change }, answers);
    }
  };
  await attempt({});
}

async function askAbout(match: ColumnMatch, title: string): Promise<TableChoice["options"] | undefined> {
  const outcomes = [
    ...match.others.map((name) => ({ label: literal(name), name })).toReversed(),
    { label: "$(dash) No outcome", description: "Only count rows", name: undefined },
  ];
  const placeHolder = "Which column has the outcome that the model predicts?";
  const options = { title: literal(title), placeHolder, ignoreFocusOut: true };
  const outcome = outcomes.length > 1 ? await vscode.window.showQuickPick(outcomes, options) : outcomes[0];
  if (!outcome) return undefined;
  if (!match.isByPosition) return { target: outcome.name };
  const features = await pickFeatures(
    match.features,
    match.others.filter((name) => name !== outcome.name),
    title,
  );
  return features && { target: outcome.name, features };
}

/** For a model without column names: which of a table's it takes. Resolves to undefined if the user backs out. */
export async function pickFeatures(features: string[], names: string[], title: string): Promise<string[] | undefined> {
  const wanted = countOf(features.length, "column");
  if (names.length < features.length)
    throw new InputError(`The model takes ${wanted}, and there are only ${names.length}.`);
  let chosen = names;
  while (chosen.length !== features.length) {
    const items = names.map((name) => ({ label: literal(name), name, picked: chosen.includes(name) }));
    const placeHolder = `The model has no column names. Tick exactly the ${wanted} that it takes`;
    const ticked = await vscode.window.showQuickPick(items, {
      title: literal(title),
      placeHolder,
      canPickMany: true,
      ignoreFocusOut: true,
    });
    if (!ticked) return undefined;
    chosen = items.filter((item) => ticked.includes(item)).map(({ name }) => name);
  }
  const detail = wordPairs(features, chosen, MOST_PAIRS).join("\n");
  const question = "The model has no column names. Match its columns by position?";
  return (await vscode.window.showInformationMessage(question, { modal: true, detail }, "Match by Position"))
    ? chosen
    : undefined;
}

/** Says why a table was refused. Resolves to overrides to try instead. */
async function remedyFor(error: unknown, name: string): Promise<ScoringOptions | undefined> {
  const { code, remedy } = detailsOf(error);
  if (code === "which-sheet")
    return pickSheet(name, error).then((sheet) => (sheet === undefined ? undefined : { sheet }));
  const choices = choicesFor(remedy);
  if (choices.length === 0) return void showFailure(name, error);
  const message = literal(`${name} was not attached. ${(error as Error).message}`);
  const chosen = await vscode.window.showErrorMessage(message, ...choices.map(({ label }) => label));
  return choices.find(({ label }) => label === chosen)?.options;
}
