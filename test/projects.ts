import fs from "node:fs";
import path from "node:path";

const root = path.join(import.meta.dirname, "..");
const ALL = ["{packages,apps}/*/{src,test}/**/*.test.ts", "{examples,bench,test}/**/*.test.ts"];

/** A test file belongs to the first project whose pattern its path or source matches, so a new file needs no entry. */
const PROJECTS = {
  model: /small-model\.ts"/,
  browser: /sharedBrowser|fake-browsing\.ts"|requireProgram\("chromium"/,
  terminal: /^apps\/cli\/.*(test\/(phone|terminal)|\.\/(phone|terminal))\.ts"|cli\/test\/terminal\.ts"/s,
  servers: /-servers\.ts"|requireProgram\(|cli\/test\/phone\.ts"|^apps\/.*\/(app|server)\.ts"/s,
  unit: /^/,
};

export const testFiles = (patterns = ALL): string[] =>
  fs.globSync(patterns, { cwd: root, exclude: (name) => name.endsWith("node_modules") }).sort();

/** Each project's name and files. */
export function projects(): [string, string[]][] {
  const byProject = Map.groupBy(testFiles(), (file) => {
    const text = `${file}\n${fs.readFileSync(path.join(root, file), "utf8")}`;
    return Object.entries(PROJECTS).find(([, pattern]) => pattern.test(text))?.[0];
  });
  return Object.keys(PROJECTS).map((name) => [name, byProject.get(name) ?? []]);
}
