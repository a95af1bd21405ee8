import fs from "node:fs";
import path from "node:path";
import { COMMANDS } from "../../apps/cli/src/command-table.ts";
import { FLAGS as MCP_FLAGS } from "../../apps/mcp-server/src/flags.ts";
import { phone } from "../../packages/runtime/test/phone.ts";
import { ERROR_CODES, inputJsonSchema } from "../../packages/tool-schemas/src/index.ts";

/** Each published entry point's specifier and source file. */
function entryPoints(root: string): [string, string][] {
  return fs
    .globSync("packages/*/package.json", { cwd: root })
    .sort()
    .flatMap((manifest) => {
      const cwd = path.join(root, path.dirname(manifest));
      const { name, exports, private: unpublished } = JSON.parse(fs.readFileSync(path.join(root, manifest), "utf8"));
      if (unpublished) return [];
      return Object.entries<any>(exports)
        .filter(([entry]) => !entry.startsWith("./internal"))
        .flatMap(([entry, target]) =>
          fs
            .globSync(target["lyra-source"], { cwd })
            .sort()
            .map((file): [string, string] => [
              path.join(name, entry.replace("*", path.basename(file, ".ts"))),
              path.join(cwd, file),
            ]),
        );
    });
}

/** The words that the manual sets as code, and those of the examples. */
export function shownInManual(root: string): Set<string> {
  const read = (...patterns: string[]) =>
    fs.globSync(patterns, { cwd: root }).map((file) => fs.readFileSync(path.join(root, file), "utf8"));
  const pages = read("README.md", "docs/*.md", "packages/*/README.md");
  const code = [...pages.flatMap((page) => page.match(/```[\s\S]*?```|`[^`\n]+`/g) ?? []), ...read("examples/*.ts")];
  return new Set(code.join("\n").match(/\w+/g));
}

/** Read from the source, since types leave no trace at run time. */
function exportsOf(file: string) {
  const source = fs.readFileSync(file, "utf8");
  const listed = [...source.matchAll(/^export (?:type |const )?\{([^}]*)\}/gm)].flatMap((match) =>
    match[1]!.split(","),
  );
  const declared = [...source.matchAll(/^export (?:async )?(?:function|const|class|interface|type) (\w+)/gm)].map(
    (match) => match[1]!,
  );
  return [...listed, ...declared].flatMap((name) => /\w+$/.exec(name.trim()) ?? []).sort();
}

const commands = () =>
  Promise.all(Object.entries(COMMANDS).map(async ([name, entry]) => ({ name, ...(await entry.load()).command })));

/** A line for each entry point, command and tool. With `shown`, only those exports are listed. */
export async function overview(root: string, shown?: Set<string>): Promise<string[]> {
  const line = (at: string, names: string[]) => {
    const listed = names.filter((name) => shown?.has(name) ?? true);
    return listed.length > 0 ? [`${at}: ${listed.join(" ")}`] : [];
  };
  const lyra = phone().open();
  const withoutWords = (key: string, value: unknown) =>
    key === "description" && typeof value === "string" ? undefined : value;
  return [
    ...entryPoints(root).flatMap(([specifier, file]) => line(specifier, exportsOf(file))),
    ...line("Lyra", Object.keys(lyra).sort()),
    `error codes: ${ERROR_CODES.join(" ")}`,
    ...(await commands()).map(
      ({ name, actions, flags }) =>
        `lyra ${name}: ${actions.map(({ usage }) => usage).join(" | ")}; ${Object.keys(flags).sort().join(" ")}`,
    ),
    `lyra mcp serve: ${Object.keys(MCP_FLAGS).sort().join(" ")}`,
    ...(await lyra.catalogue()).map(
      ({ tool }) => `${tool.family}/${tool.name}: ${JSON.stringify(inputJsonSchema(tool), withoutWords)}`,
    ),
  ];
}

function accepted(schema: any, at: string): string[] {
  return [
    ...[schema.enum ?? schema.type ?? []].flat().map((value) => `${at}: ${value}`),
    ...(schema.properties ? [`${at} needs: ${schema.required?.toSorted().join(" ") || "nothing"}`] : []),
    ...(schema.anyOf ?? []).flatMap((option: unknown) => accepted(option, at)),
    ...(schema.items ? accepted(schema.items, `${at}[]`) : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, inner]) => accepted(inner, `${at}.${name}`)),
  ];
}

/** Takes a line of the overview apart, into one for each name or argument. */
export function membersOf(line: string): string[] {
  const [, at = "", rest = ""] = /^(.*?): (.*)/.exec(line) ?? [];
  if (rest.startsWith("{")) return accepted(JSON.parse(rest), at);
  // In a command's usage, capitals only stand for what is typed.
  const words = rest.match(at.startsWith("lyra ") ? /[a-z][\w-]*/g : /\w+/g) ?? [];
  return [at, ...words.map((word) => `${at}: ${word}`)];
}
