import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    maxWorkers: 2,
    testTimeout: 120_000,
    // Tests load the built package as users do, worker threads included, and at its native speed.
    server: { deps: { external: [/\/dist\//] } },
  },
});
