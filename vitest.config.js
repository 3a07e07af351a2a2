import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    testTimeout: 120_000,
    // Tests load the built package as users do, worker threads included, and at its native speed.
    server: { deps: { external: [/\/dist\//] } },
  },
});
