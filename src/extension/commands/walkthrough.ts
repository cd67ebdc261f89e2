import * as vscode from "vscode";

/** Get Started. */
export async function walkthroughCommand({ id }: vscode.Extension<unknown>): Promise<void> {
  // VS Code lists extensions' walkthroughs only once its Welcome page has been open, and until then shows another.
  await vscode.commands.executeCommand("workbench.action.openWalkthrough");
  await vscode.commands.executeCommand("workbench.action.openWalkthrough", `${id}#start`);
}
