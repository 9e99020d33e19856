import { defineConfig } from "vitest/config";

// The tests in test/system need Chromium, LLVM or the npm registry. `npm run test:system` runs them.
export default defineConfig(({ mode }) => ({
  test: {
    ...(mode === "system"
      ? { include: ["test/system/**/*.test.ts"], fileParallelism: false }
      : { include: ["test/**/*.test.ts"], exclude: ["test/system/**"] }),
    // Generous, so that a busy machine fails no test.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
}));
