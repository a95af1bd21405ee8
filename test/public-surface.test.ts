// What users build on. A change to this snapshot may add, and must never take away or rename.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { COMMANDS } from "../apps/cli/src/command-table.ts";
import { phone } from "../packages/runtime/test/phone.ts";
import { ERROR_CODES, inputJsonSchema } from "../packages/tool-schemas/src/index.ts";

const packages = path.join(import.meta.dirname, "../packages");

/** Read from the source, since types leave no trace at run time. */
function exportsOf(file: string) {
  const source = fs.readFileSync(file, "utf8");
  expect(source, file).not.toMatch(/^export (\*|default)/m);
  const listed = [...source.matchAll(/^export (?:type |const )?\{([^}]*)\}/gm)].flatMap((match) =>
    match[1]!.split(","),
  );
  const declared = [...source.matchAll(/^export (?:async )?(?:function|const|class|interface|type) (\w+)/gm)].map(
    (match) => match[1]!,
  );
  return [...listed, ...declared].flatMap((name) => /\w+$/.exec(name.trim()) ?? []).sort();
}

function libraries() {
  return fs.readdirSync(packages).flatMap((name) => {
    const cwd = path.join(packages, name);
    const { exports } = JSON.parse(fs.readFileSync(path.join(cwd, "package.json"), "utf8"));
    return Object.entries<any>(exports)
      .filter(([entry]) => entry !== "./internal")
      .flatMap(([entry, target]) =>
        fs
          .globSync(target["lyra-source"], { cwd })
          .sort()
          .map((file) => {
            const specifier = path.join("@lyra", name, entry.replace("*", path.basename(file, ".ts")));
            return `${specifier}: ${exportsOf(path.join(cwd, file)).join(" ")}`;
          }),
      );
  });
}

async function commands() {
  const lines = Object.entries(COMMANDS).map(async ([name, entry]) => {
    const { actions, flags } = (await entry.load()).command;
    return `lyra ${name}: ${actions.map(({ usage }) => usage).join(" | ")}; ${Object.keys(flags).sort().join(" ")}`;
  });
  return Promise.all(lines);
}

test("the public surface is as it was released", async () => {
  const lyra = phone().open();
  const withoutWords = (key: string, value: unknown) =>
    key === "description" && typeof value === "string" ? undefined : value;
  const tools = (await lyra.catalogue()).map(
    ({ tool }) => `${tool.family}/${tool.name}: ${JSON.stringify(inputJsonSchema(tool), withoutWords)}`,
  );
  const lines = [
    ...libraries(),
    `Lyra: ${Object.keys(lyra).sort().join(" ")}`,
    `error codes: ${ERROR_CODES.join(" ")}`,
    ...(await commands()),
    ...tools,
  ];
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("public-surface.txt");
});
