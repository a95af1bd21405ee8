import fs from "node:fs";
import path from "node:path";
import { API, type Signature, SymbolFlags, type Type, TypeFlags } from "typescript/sync";
import { scratch } from "../scratch.ts";

const TAGS = ["type", "role", "kind"];

/** Each published entry point's specifier and source file. */
export function entryPoints(root: string): [string, string][] {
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

/**
 * The public types and the app's procedures as the compiler sees them, a line for each thing that a member can be:
 * `AgentOptions.maxSteps: number`, and `: undefined` too if it is optional. So an addition only adds lines.
 *
 * An exported type is spelled out once and named elsewhere. With `pinned`, only the names of that release count, and
 * a type also passes for those that it extends.
 */
export function declarations(root: string, pinned?: Set<string>): string[] {
  // Tool arguments are pinned by their JSON Schema.
  const entries = entryPoints(root).filter(([specifier]) => !specifier.startsWith("@lyra/tool-schemas/"));
  entries.push(["@lyra/mcp-server", path.join(root, "apps/mcp-server/src/index.ts")]);
  const procedures = path.join(root, "apps/android/src/api/index.ts");
  const config = {
    extends: path.join(root, "tsconfig.base.json"),
    compilerOptions: { rootDir: root, typeRoots: [path.join(root, "node_modules/@types")] },
    files: [...entries.map(([, file]) => file), procedures],
  };
  const configFile = path.join(scratch({ "tsconfig.json": JSON.stringify(config) }), "tsconfig.json");
  using api = new API({ cwd: root });
  const { checker } = api.createSnapshot({ openProjects: [configFile] }).getConfiguredProject(configFile)!;
  const lines = new Set<string>();
  const asked = new Set(
    [...(pinned ?? [])].flatMap((line) => [...line.matchAll(/[.[(<:]/g)].map(({ index }) => line.slice(0, index))),
  );
  const names = new Map<number, string>();
  const unions: { name: string; parts: readonly Type[] }[] = [];

  function exportsOf(file: string) {
    return checker.getExportsOfModule(checker.getSymbolOfSourceFile(file)!).map((exported) => {
      const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const declared = symbol.flags & SymbolFlags.Type ? checker.getDeclaredTypeOfSymbol(symbol) : undefined;
      const value = symbol.flags & SymbolFlags.Value ? checker.getTypeOfSymbol(symbol) : undefined;
      return { name: exported.name, declared, value };
    });
  }

  const isForeign = (symbol?: { declarations: readonly { path: string }[] }) =>
    symbol?.declarations.some((declaration) => declaration.path.includes("node_modules")) ?? false;
  const membersOf = (type: Type) => type.getProperties().filter((member) => !member.name.startsWith("__"));

  function tagOf(type: Type): string {
    const tags =
      type.isObjectType() || type.isIntersectionType() ? TAGS.flatMap((name) => type.getProperty(name) ?? []) : [];
    const tag = tags.map((member) => checker.getTypeOfSymbol(member)).find((value) => value.isStringLiteralType());
    return tag?.isStringLiteralType() ? `<${tag.value}>` : "";
  }

  function walk(type: Type, at: string, above: number[]): void {
    const target = type.isTypeReference() ? type.getTarget() : type;
    const name = above.length ? names.get(target.id) : undefined;
    if (pinned && !asked.has(at)) return;
    if (name || above.includes(type.id)) {
      lines.add(`${at}: ${name ?? "itself"}`);
      // The release may have spelled out what now has a name.
      if (!pinned) return;
    }
    const into = (inner: Type, step = "") => walk(inner, at + step, [...above, type.id]);
    if (type.isUnionType()) {
      const options = type.getTypes();
      const held = above.length ? unions.filter(({ parts }) => parts.every((part) => options.includes(part))) : [];
      for (const { name } of held) lines.add(`${at}: ${name}`);
      const rest = options.filter((option) => pinned || !held.some(({ parts }) => parts.includes(option)));
      for (const option of rest) into(option, names.has(option.id) ? "" : tagOf(option));
      for (const option of pinned ? options : []) if (names.has(option.id)) into(option, tagOf(option));
      return;
    }
    if (type.isTypeParameter()) return void lines.add(`${at}: generic`);
    if (pinned && type.flags & TypeFlags.String) {
      for (const { name, parts } of unions) if (parts[0]?.isStringLiteralType()) lines.add(`${at}: ${name}`);
    }
    if (!type.isObjectType() && !type.isIntersectionType()) {
      return void lines.add(`${at}: ${type.isConditionalType() ? "generic" : checker.typeToString(type)}`);
    }
    const symbol = type.getSymbol();
    if (type.isTupleType() || (isForeign(symbol) && !symbol?.name.startsWith("__"))) {
      lines.add(`${at}: ${symbol?.name.replace("Readonly", "") ?? "Array"}`);
      const given = type.isTypeReference() && !/^(Zod|\$Zod|Buffer|Uint8)/.test(symbol?.name ?? "");
      const most = symbol?.name.endsWith("Map") || type.isTupleType() ? undefined : 1;
      for (const argument of given ? checker.getTypeArguments(type).slice(0, most) : []) into(argument, "[]");
      return;
    }
    const parts = type.isIntersectionType() ? type.getTypes() : (target.getBaseTypes() ?? []);
    for (const part of pinned ? parts : []) into(part);
    for (const member of membersOf(type)) {
      // What a class inherits from Error, say, is not ours. A schema's fields are declared in our own files.
      if (!isForeign(member)) into(checker.getTypeOfSymbol(member), `.${member.name}`);
    }
    for (const { valueType } of type.getIndexInfos()) into(valueType, ".*");
    for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
      for (const [index, parameter] of parametersOf(signature).entries()) into(parameter, `(${index})`);
      into(checker.getReturnTypeOfSignature(signature)!, "()");
    }
  }

  function parametersOf(signature: Signature): Type[] {
    return signature.getParameters().map((parameter) => checker.getTypeOfSymbol(parameter));
  }

  /** One more required option breaks a caller too, although nothing is gone. */
  function needs(type: Type, at: string): void {
    const required = membersOf(type).filter((member) => !(member.flags & SymbolFlags.Optional));
    lines.add(
      `${at} needs: ${
        required
          .map(({ name }) => name)
          .sort()
          .join(" ") || "nothing"
      }`,
    );
  }

  const all = entries.flatMap(([specifier, file]) =>
    exportsOf(file).map((each) => ({ ...each, at: `${specifier.replace("@lyra/", "")} ${each.name}` })),
  );
  for (const { at, name, declared } of all) {
    if (!declared || pinned?.has(`${at}: exported`) === false) continue;
    // A union is known by its parts, since `?` makes another union of it.
    if (declared.isUnionType()) unions.push({ name, parts: declared.getTypes() });
    else names.set(declared.id, name);
  }
  const seen = new Set<number>();
  for (const { at, name, declared, value } of all) {
    lines.add(`${at}: exported`);
    if (declared && seen.has(declared.id) && !pinned) continue;
    if (declared) seen.add(declared.id);
    for (const type of [declared, value]) if (type) walk(type, at, []);
    if (declared && name.endsWith("Options")) needs(declared, at);
  }
  for (const procedure of exportsOf(procedures)
    .find(({ name }) => name === "Api")!
    .declared!.getProperties()) {
    const [run] = checker.getTypeOfSymbol(checker.getTypeOfSymbol(procedure).getProperty("run")!).getCallSignatures();
    const [at, input] = [`POST /api/${procedure.name}`, parametersOf(run!)[0]!];
    needs(input, at);
    if (membersOf(input).length) walk(input, `${at} input`, [0]);
    walk(checker.getAwaitedType(checker.getReturnTypeOfSignature(run!)!)!, `${at} output`, [0]);
  }
  // A result where there was none is an addition.
  return [...lines].filter((line) => !/(: void|: never|output: (undefined|unknown))$/.test(line));
}
