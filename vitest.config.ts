import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["lyra-source", "node"] } },
  test: {
    include: ["{packages,apps}/*/{src,test}/**/*.test.ts", "{examples,bench,test}/**/*.test.ts"],
    // Generous, because tests start real processes and servers on slow machines. No test asserts a speed.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
