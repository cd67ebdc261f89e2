import { expect, test, vi } from "vitest";
import { toSvg } from "../../src/export/svg";
import { chain, sketchTree } from "../export/trees";

const results = vi.hoisted(() => []);
vi.mock("mermaid/slim", async (importOriginal) => {
  const { createMermaid } = await importOriginal<typeof import("mermaid/slim")>();
  const watched = (mermaid) => ({
    ...mermaid,
    renderSync: (source) => results[results.push(mermaid.renderSync(source)) - 1],
  });
  return { createMermaid: () => watched(createMermaid()) };
});

// Mermaid only warns about a setting or style that it ignores.
test("Mermaid draws a tree without a warning", async () => {
  await toSvg(sketchTree(chain(3)));
  expect(results.map(({ warnings }) => warnings)).toEqual([[]]);
});
