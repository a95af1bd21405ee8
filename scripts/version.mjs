// Applies the pending changesets. They do not reach the root package, which is the tarball and so needs the CLI's version.
import { execFileSync } from "node:child_process";
import fs from "node:fs";

execFileSync("changeset", ["version"], { stdio: "inherit" });
const { version } = JSON.parse(fs.readFileSync("apps/cli/package.json", "utf8"));
execFileSync("npm", ["pkg", "set", `version=${version}`], { stdio: "inherit" });

// From here on, what this release's manual shows and what its build stores are promised.
execFileSync("vitest", ["run", "test/public-surface"], { stdio: "inherit", env: { ...process.env, LYRA_PIN: "1" } });
execFileSync("node", ["--conditions=lyra-source", "test/released/store-data.ts", ".", version], { stdio: "inherit" });
