import * as vscode from "vscode";
import { PagedTree } from "../../engine/rpc/packed-tree";
import { toBriefing } from "../../export/briefing";
import { InputError } from "../../protocol/errors";
import type { Job } from "../../runtime/job";
import { recipeSchema, type Recipe } from "../../model/recipe";
import { parseOptions } from "../../protocol/options";
import { dataUriOf } from "../../engine/files/data-path";
import type { DataSources } from "../files/workspace-file";
import { TABLE_NAME } from "../files/file-content";
import { explain } from "../messages";
import { isInWorkspace } from "../files/data-consent";
import { withSettings } from "../settings";

export const FIT_TOOL = "splitlens_fitTree";

type Input = Recipe & { file: string; sheet?: string };

/** Lets a language model fit a tree to a table in the workspace, and read its rules and score. */
export class FitTool implements vscode.LanguageModelTool<Input> {
  constructor(private readonly sources: DataSources) {}

  prepareInvocation({
    input: { file, target },
  }: vscode.LanguageModelToolInvocationPrepareOptions<Input>): vscode.PreparedToolInvocation {
    const plain = (text: string): vscode.MarkdownString => new vscode.MarkdownString().appendText(text);
    const asked = `Predict ${target} from ${file}? The model will get the tree's rules and score, which name columns, categories and thresholds.`;
    return {
      invocationMessage: plain(`Fitting a tree to ${file}`),
      confirmationMessages: { title: "Fit a decision tree", message: plain(asked) },
    };
  }

  async invoke(
    { input: { file, sheet, ...options } }: vscode.LanguageModelToolInvocationOptions<Input>,
    token: vscode.CancellationToken,
  ): Promise<vscode.LanguageModelToolResult> {
    const controller = new AbortController();
    const listener = token.onCancellationRequested(() => controller.abort());
    try {
      const recipe = parseOptions(recipeSchema, sheet === undefined ? options : { ...options, read: { sheet } });
      const text = await this.fit(await findTable(file), recipe, { signal: controller.signal });
      return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
    } catch (error) {
      throw token.isCancellationRequested ? new vscode.CancellationError() : new Error(explain(error));
    } finally {
      listener.dispose();
    }
  }

  private async fit(uri: vscode.Uri, asked: Recipe, job: Job): Promise<string> {
    const data = this.sources.chosen(uri);
    const release = data.hold();
    try {
      await data.refresh();
      return await data.withTable(asked, job, async ({ table }, engine) => {
        const recipe = withSettings(asked, uri, table);
        const tree = new PagedTree((await engine.call("fitPacked", [recipe], job)).packed);
        const largest = { order: "rows", descending: true, page: 0 } as const;
        const { segments } = await engine.ask({ recipe }, "segments", largest, job);
        const leaves = segments.map(({ id, rule }) => ({ rule, node: tree.node(id) }));
        return toBriefing(tree.summary, tree.node(0), leaves, [...table.notes, ...tree.summary.notes]);
      });
    } finally {
      release();
    }
  }
}

/** A model picks the path, so nothing but a table inside the workspace will do. */
async function findTable(file: string): Promise<vscode.Uri> {
  const path = file.replaceAll("\\", "/");
  if (!TABLE_NAME.test(path)) throw new InputError(`${file} is not a .csv, .tsv, .xlsx or .parquet file.`);
  const found = new Map<string, vscode.Uri>();
  for (const folder of vscode.workspace.workspaceFolders ?? []) {
    const uri = dataUriOf(vscode.Uri.joinPath(folder.uri, "any"), path);
    const exists = (await isInWorkspace(uri)) && (await vscode.workspace.fs.stat(uri).then(Boolean, () => false));
    if (exists) found.set(uri.toString(), uri);
  }
  const [uri, other] = found.values();
  if (other) throw new InputError(`${file} is in more than one workspace folder. Give its absolute path.`);
  if (!uri) throw new InputError(`There is no ${file} in the workspace. Files outside it are not read.`);
  return uri;
}
