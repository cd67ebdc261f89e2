import * as vscode from "vscode";

const AS_TEXT = "workbench.action.reopenTextEditor";

/** Loads the bundled page. It may use only files from the bundle's folder: nothing inline, nothing remote. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri): void {
  setPage(
    webview,
    extensionUri,
    { enableScripts: true },
    (address, nonce) => `<div id="app"></div><script nonce="${nonce}" src="${address("webview.js")}"></script>`,
  );
}

/** Stands in for a tree file that cannot be shown. */
export function loadRefusal(webview: vscode.Webview, extensionUri: vscode.Uri, message: string): void {
  setPage(
    webview,
    extensionUri,
    { enableCommandUris: [AS_TEXT] },
    () =>
      `<div id="app"><div class="empty refusal"><p role="alert">${escapeHtml(message)}</p><a href="command:${AS_TEXT}">Open as text</a></div></div>`,
  );
}

function setPage(
  webview: vscode.Webview,
  extensionUri: vscode.Uri,
  options: vscode.WebviewOptions,
  body: (address: (name: string) => string, nonce: string) => string,
): void {
  const dist = vscode.Uri.joinPath(extensionUri, "dist");
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}; font-src ${webview.cspSource}; img-src blob:; base-uri 'none'; form-action 'none'`;
  webview.options = { ...options, localResourceRoots: [dist] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>SplitLens</title>
    <link rel="stylesheet" href="${address("webview.css")}">
  </head>
  <body>${body(address, nonce)}</body>
</html>`;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
