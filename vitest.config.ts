import { defineConfig } from "vitest/config";

/** The promises, and what decides whether a call may run. None of it needs a server or a browser. */
const QUICK = [
  "test/**/*.test.ts",
  "packages/{tool-schemas,approval-audit}/src/**/*.test.ts",
  "packages/agent-core/src/agent*.test.ts",
  "packages/command-channels/src/guard/*.test.ts",
  "packages/runtime/src/{kernel,owner}/**/*.test.ts",
];
const ALL = ["{packages,apps}/*/{src,test}/**/*.test.ts", "{examples,bench,test}/**/*.test.ts"];

export default defineConfig(({ mode }) => ({
  ssr: { resolve: { conditions: ["lyra-source", "node"] } },
  test: {
    include: mode === "quick" ? QUICK : ALL,
    // Generous, because tests start real processes and servers on slow machines. No test asserts a speed.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
