import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // By default one core is left free, which on a small machine leaves one worker.
    maxWorkers: "100%",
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
          include: ["test/editor/**/*.test.ts", "test/package/*.test.ts"],
          globalSetup: "test/support/package-extension.ts",
          // An editor is a browser, a server and an extension host, so few fit on a machine at once.
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
          testTimeout: 120_000,
          hookTimeout: 180_000,
          expect: { poll: { timeout: 60_000 } },
        },
      },
    ],
  },
});
