import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the page live in any folder of any static host.
  base: "./",
  logLevel: "warn",
  build: {
    outDir: "../../dist/lab",
    emptyOutDir: true,
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  worker: { format: "es" },
});
