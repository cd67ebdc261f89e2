import * as vscode from "vscode";

/** Get Started. */
export async function walkthroughCommand({ id }: vscode.Extension<unknown>): Promise<void> {
  // VS Code lists extensions' walkthroughs only once something has asked about one, and until then shows its own. Asking
  // about a step that does not exist fails and changes nothing. Opening the Welcome page first could leave ours blank.
  await vscode.commands.executeCommand("welcome.markStepIncomplete", `${id}#none`).then(undefined, () => undefined);
  await vscode.commands.executeCommand("workbench.action.openWalkthrough", `${id}#start`);
}
