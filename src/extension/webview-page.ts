import * as vscode from "vscode";

/** Loads the bundled page. It may use only files from the bundle's folder: nothing inline, nothing remote. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri): void {
  const dist = vscode.Uri.joinPath(extensionUri, "dist");
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}; font-src ${webview.cspSource}; base-uri 'none'; form-action 'none'`;
  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>SplitLens</title>
    <link rel="stylesheet" href="${address("webview.css")}">
  </head>
  <body>
    <div id="app"></div>
    <script nonce="${nonce}" src="${address("webview.js")}"></script>
  </body>
</html>`;
}
