import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { expect, test, vi } from "vitest";
import { scratch } from "../../../test/scratch.ts";

const root = path.join(import.meta.dirname, "..");
const bundled = { absWorkingDir: root, bundle: true, platform: "node", conditions: ["lyra-source"] } as const;

test("the supervisor's text is made from today's source", async () => {
  const options = { entryPoints: ["src/jobs/supervisor.ts"], minifyWhitespace: true, lineLimit: 100, write: false };
  const { outputFiles } = await build({ ...bundled, ...options });
  await expect(`// Made from supervisor.ts. To bring it up to date: npm test -- supervisor-source --update

/** A program for \`node -e\`, which reads an \`Assignment\` on its standard input. */
export const SUPERVISOR_SOURCE: string = \`${outputFiles[0].text.replace(/[\\`]|\$\{/g, "\\$&")}\`;
`).toMatchFileSnapshot("../src/jobs/supervisor-source.ts");
});

test("a background job runs from a program that was bundled with --minify --keep-names", async () => {
  const folder = scratch();
  const contents = `
    import { createGate } from "@lyra/approval-audit";
    import { createCommandTools } from "./src/index.ts";
    const tools = createCommandTools({ workspace: process.cwd(), dataFolder: process.cwd() + "/data" });
    const gate = createGate({ tools, approve: () => true });
    console.log(JSON.stringify(await gate.call("run_command", { command: "echo bundled", background: true })));`;
  const outfile = path.join(folder, "program.mjs");
  await build({
    ...bundled,
    stdin: { contents, resolveDir: root },
    format: "esm",
    minify: true,
    keepNames: true,
    outfile,
  });
  const { error, content } = JSON.parse(execFileSync(process.execPath, [outfile], { cwd: folder, encoding: "utf8" }));
  expect(error).toBe("");
  await vi.waitFor(() => expect(fs.readFileSync(content.output_file, "utf8")).toBe("bundled\n"), 30_000);
});
