import os from "node:os";
import { defineConfig } from "vitest/config";
import { projects, testFiles } from "./test/projects.ts";

/** The promises, and what decides whether a call may run. */
const QUICK = [
  "test/**/*.test.ts",
  "packages/{tool-schemas,approval-audit}/src/**/*.test.ts",
  "packages/agent-core/src/agent*.test.ts",
  "packages/command-channels/src/guard/*.test.ts",
  "packages/runtime/src/{kernel,owner}/**/*.test.ts",
];

/** `llama-server` takes every core, so its tests run last and one at a time. */
const ALONE = { maxWorkers: 1, sequence: { groupOrder: 1 } };

function chosen(mode: string): [string, string[]][] {
  if (mode !== "quick") return projects();
  const quick = new Set(testFiles(QUICK));
  return projects().flatMap(([name, files]) =>
    name === "unit" ? [[name, files.filter((file) => quick.has(file))]] : [],
  );
}

export default defineConfig(({ mode }) => ({
  ssr: { resolve: { conditions: ["lyra-source", "node"] } },
  test: {
    // Generous, because tests start real processes and servers on slow machines. No test asserts a speed.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
    // The default leaves a core free, which on two cores is half of them.
    maxWorkers: Math.max(2, os.availableParallelism() - 1),
    projects: chosen(mode).map(([name, include]) => ({
      extends: true,
      test: { name, include, ...(name === "model" && ALONE) },
    })),
  },
}));
