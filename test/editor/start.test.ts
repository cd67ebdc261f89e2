import { expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { serveSamples } from "../support/samples";
import { useEditor } from "../support/use-editor";

let editor: Editor;
let address: string;
useEditor(
  { prepare: async ({ server, workspace }) => (address = await serveSamples(server, workspace)) },
  (started) => (editor = started),
);

test("at the address that npm start prints, an unsaved tree outlives a reload", async () => {
  await editor.fit("churn.csv", "churned");
  expect(editor.page.url()).toBe(address);
  await editor.reload();
  await editor.tab("churned · churn.csv").waitFor();
  await editor.view.locator("g.node", { hasText: "3,000" }).waitFor();
});
