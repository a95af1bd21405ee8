// What would work in the checkout, where every package is installed, and break for someone who installs one library.
import fs from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";

/** The private package, which each library carries a copy of. */
export const BUNDLED = "@lyra/platform";

export interface Manifest {
  name: string;
  exports: Record<string, { "lyra-source": string; types: string }>;
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

/** The part of esbuild's metafile that says what went into each file. */
interface Metafile {
  outputs: Record<string, { inputs: Record<string, unknown>; imports: { path: string; external?: boolean }[] }>;
}

const packageOf = (specifier: string) => specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");

function isInstalled({ name, dependencies, peerDependencies }: Manifest, specifier: string): boolean {
  return isBuiltin(specifier) || packageOf(specifier) in { [name]: "", ...dependencies, ...peerDependencies };
}

export function bundleFaults(manifest: Manifest, { outputs }: Metafile): string[] {
  const faults = Object.values(outputs).flatMap(({ inputs, imports }) => [
    ...Object.keys(inputs)
      .filter((input) => input.includes("node_modules/"))
      .map((input) => `${manifest.name} would inline ${input}. Import its package by name.`),
    ...imports
      .filter((imported) => imported.external && !isInstalled(manifest, imported.path))
      .map((imported) => `${manifest.name} imports ${packageOf(imported.path)}. List it under "dependencies".`),
  ]);
  if (manifest.dependencies?.[BUNDLED]) {
    faults.push(`${manifest.name} depends on ${BUNDLED}, which is private. List it under "devDependencies".`);
  }
  return [...new Set(faults)];
}

/** Follows the declarations from each entry point, as a user's compiler does. */
export function declarationFaults(manifest: Manifest, folder: string): string[] {
  const entries = Object.values(manifest.exports).map(({ types }) => types);
  const files = new Set(fs.globSync(entries, { cwd: folder }));
  const faults = new Set<string>();
  for (const file of files) {
    const code = fs.readFileSync(path.join(folder, file), "utf8").replace(/\/\*\*[\s\S]*?\*\//g, "");
    for (const [, specifier = ""] of code.matchAll(/\b(?:from |import ?\(?)"([^"]+)"/g)) {
      if (specifier.startsWith(".")) {
        files.add(path.join(path.dirname(file), specifier.replace(/\.[jt]s$/, ".d.ts")));
      } else if (!isInstalled(manifest, specifier)) {
        faults.add(
          `${manifest.name}: ${file} is public and names ${packageOf(specifier)}, which users do not get. ` +
            "Give the export a type of its own, or move it to a file that no entry point's types reach.",
        );
      }
    }
  }
  return [...faults];
}
