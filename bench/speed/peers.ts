import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const PEERS = {
  pi: { name: "@earendil-works/pi-coding-agent", version: "1.10.0" },
  filesystem: { name: "@modelcontextprotocol/server-filesystem", version: "2026.8.31" },
  codemode: { name: "@earendil-works/pi-codemode", version: "1.11.0" },
};

type Peer = (typeof PEERS)[keyof typeof PEERS];

export interface Installed {
  /** Holds the peer and all that it depends on. */
  folder: string;
  bin: string;
}

/** Installs a peer outside the repository, unless it is there already, and gives its `node_modules`. */
export function installIn({ name, version }: Peer): string {
  const prefix = path.join(os.homedir(), ".cache/lyra-bench", `${path.basename(name)}-${version}`);
  const folder = path.join(prefix, "node_modules");
  // npm writes this file last.
  if (!fs.existsSync(path.join(folder, ".package-lock.json"))) {
    console.error(`Installing ${name} ${version} in ${prefix}`);
    const flags = ["--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund"];
    fs.mkdirSync(prefix, { recursive: true });
    execFileSync("npm", ["install", ...flags, `${name}@${version}`], { cwd: prefix, stdio: ["ignore", 2, 2] });
  }
  return folder;
}

/** As `installIn`, for a peer that is a program. */
export function install(peer: Peer): Installed {
  const folder = installIn(peer);
  const manifest = JSON.parse(fs.readFileSync(path.join(folder, peer.name, "package.json"), "utf8"));
  return { folder, bin: path.join(folder, peer.name, ...Object.values<string>(manifest.bin)) };
}
