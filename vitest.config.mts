import { defineConfig } from "vitest/config";
import { canHaveCodeServer } from "./test/support/find-editor.mts";

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/**/*.test.{ts,tsx}"],
          exclude: ["test/editor/**", "test/package/**"],
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      {
        test: {
          name: "editor",
          include: [
            canHaveCodeServer() ? "test/editor/**/*.test.ts" : "test/editor/api.test.ts",
            "test/package/*.test.ts",
          ],
          globalSetup: "test/support/package-extension.ts",
          // One editor at a time, after the unit tests, since packaging rewrites dist.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          // The workbench around the extension has races of its own. The report marks a test that needed this.
          retry: 2,
          testTimeout: 120_000,
          hookTimeout: 180_000,
          expect: { poll: { timeout: 30_000 } },
        },
      },
    ],
  },
});
