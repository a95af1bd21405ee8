import fs from "node:fs";
import { createRoutes } from "../../apps/android/src/routes.ts";
import { COMMANDS } from "../../apps/cli/src/command-table.ts";
import { FLAGS as MCP_FLAGS } from "../../apps/mcp-server/src/flags.ts";
import { phone } from "../../packages/runtime/test/phone.ts";
import { ERROR_CODES, inputJsonSchema } from "../../packages/tool-schemas/src/index.ts";
import { entryPoints } from "./declarations.ts";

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

/** A line for each entry point, command and tool. */
export async function overview(root: string): Promise<string[]> {
  const lyra = phone().open();
  const withoutWords = (key: string, value: unknown) =>
    key === "description" && typeof value === "string" ? undefined : value;
  return [
    ...entryPoints(root).map(([specifier, file]) => `${specifier}: ${exportsOf(file).join(" ")}`),
    `Lyra: ${Object.keys(lyra).sort().join(" ")}`,
    `error codes: ${ERROR_CODES.join(" ")}`,
    ...(await commands()).map(
      ({ name, actions, flags }) =>
        `lyra ${name}: ${actions.map(({ usage }) => usage).join(" | ")}; ${Object.keys(flags).sort().join(" ")}`,
    ),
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

export async function flags(): Promise<string[]> {
  return [...(await commands()), { name: "mcp serve", flags: MCP_FLAGS }].flatMap((command) =>
    Object.entries<any>(command.flags).flatMap(([name, { value, choices, multiple, short }]) =>
      [value ? (choices ?? "a value") : "a switch", multiple ? "repeats" : [], short ? `-${short}` : []]
        .flat()
        .map((fact) => `lyra ${command.name} --${name}: ${fact}`),
    ),
  );
}

export function routes(): string[] {
  // No route is called, so anything will do for what they work with.
  const anything: any = new Proxy(() => anything, { get: () => anything });
  const all = createRoutes(anything, { port: 1, pages: import.meta.dirname }).routes;
  return all.filter(({ method }) => method !== "ALL").map(({ method, path }) => `${method} ${path}`);
}
