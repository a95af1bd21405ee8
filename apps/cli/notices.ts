import fs from "node:fs";
import path from "node:path";
import type { Options } from "tsup";

type Manifest = { name: string; version: string; license?: string; dependencies?: Record<string, string> };

/** Where Node would find a package from `folder`. */
function locate(name: string, folder: string): string | undefined {
  const candidate = path.join(folder, "node_modules", name);
  if (fs.existsSync(candidate)) return fs.realpathSync(candidate);
  return folder === "/" ? undefined : locate(name, path.dirname(folder));
}

/** The bundle holds copies of other people's code, and their licences ask that each copy carry their notice. */
export const withNotices: NonNullable<Options["plugins"]>[number] = {
  name: "with-notices",
  buildEnd() {
    const folders = new Set([process.cwd()]);
    const notices: string[] = [];
    for (const folder of folders) {
      const manifest: Manifest = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
      for (const name of Object.keys(manifest.dependencies ?? {})) folders.add(locate(name, folder) ?? folder);
      if (manifest.name.startsWith("@lyra/")) continue;
      const files = fs
        .readdirSync(folder, { withFileTypes: true })
        .filter((entry) => entry.isFile() && /^(licen[cs]e|notice)/i.test(entry.name));
      const texts = files.map(({ name }) => fs.readFileSync(path.join(folder, name), "utf8").trim());
      notices.push(
        [`${manifest.name} ${manifest.version} (${manifest.license ?? "see below"})`, ...texts].join("\n\n"),
      );
    }
    fs.writeFileSync(path.join(this.options.outDir, "NOTICES.txt"), `${notices.sort().join("\n\n---\n\n")}\n`);
  },
};
