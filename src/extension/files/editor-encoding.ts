import * as vscode from "vscode";
import { keyOf, sameFile } from "../../engine/files/file-location";

/** VS Code's names that no rule turns into `TextDecoder`'s. */
const LABELS: Record<string, string> = {
  shiftjis: "shift_jis",
  cp950: "big5",
  big5hkscs: "big5",
  macroman: "macintosh",
};

/** Kept after a document closes, so that closing it changes no tree. */
const lastSeen = new Map<string, string>();

/** The encoding that the user set for a file, by Reopen with Encoding or in the settings, unless it is UTF-8. */
export function chosenEncoding(uri: vscode.Uri): string | undefined {
  const document = vscode.workspace.textDocuments.find((open) => sameFile(open.uri, uri));
  if (document) lastSeen.set(keyOf(uri), document.encoding);
  const name = lastSeen.get(keyOf(uri)) ?? vscode.workspace.getConfiguration("files", uri).get("encoding", "utf8");
  if (name.startsWith("utf8")) return undefined;
  const label = LABELS[name] ?? name.replace(/^iso8859/, "iso-8859-").replace(/^(windows|utf|euc|koi8)/, "$1-");
  try {
    return new TextDecoder(label).encoding;
  } catch {
    // The editor also knows a few DOS code pages, which only it can decode.
    return undefined;
  }
}
