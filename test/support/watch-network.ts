import { readFileSync, writeFileSync } from "node:fs";
import type { Editor } from "./editor";

/** Logs each socket and name look-up that its thread starts, by whatever API. */
const PRELUDE = `(() => {
  const log = (name, text) => require("node:fs").appendFileSync(__dirname + "/" + name, text + "\\n");
  const init = (_id, type) => /^(TCP|UDP|TLS|GETADDRINFO|GETNAMEINFO|QUERY)/.test(type) && log("sockets", require("node:path").basename(__filename) + " " + type);
  require("node:async_hooks").createHook({ init }).enable();
})();
`;

/** What webviews load from the extension's folder has such an address, and a service worker answers it. */
const OWN_RESOURCE =
  /^https:\/\/[^/]+\.vscode-resource\.vscode-cdn\.net\/.*\/splitlens\.splitlens[^/]*\/dist\/[\w.]+(\?\w+)?$/;

export function prepend({ server }: Editor, bundle: string, code: string) {
  writeFileSync(server.inDist(bundle), code + readFileSync(server.inDist(bundle), "utf8"));
}

/**
 * Returns a function that lists every try at the network: by a page or a Web Worker, by the Node bundles named, and
 * those that a content security policy stopped. Call it before the window opens.
 */
export function watchNetwork(editor: Editor, nodeBundles: string[]) {
  const { page, server } = editor;
  const own = new URL(server.urlOf(undefined)).host;
  const tries: string[] = [];
  const note = (url: string) => {
    if (!/^(blob|data):/.test(url) && new URL(url).host !== own && !OWN_RESOURCE.test(url)) tries.push(url);
  };
  page.context().on("request", (request) => note(request.url()));
  page.on("websocket", (socket) => note(socket.url()));
  page.on("console", (message) => {
    if (
      /Content Security Policy/.test(message.text()) &&
      /(https?|wss?):\/\//.test(message.text().split(/violates/)[0])
    )
      tries.push(`blocked: ${message.text()}`);
  });
  writeFileSync(server.inDist("sockets"), "");
  for (const bundle of nodeBundles) prepend(editor, bundle, PRELUDE);
  return () => [...tries, ...readFileSync(server.inDist("sockets"), "utf8").split("\n").filter(Boolean)];
}
