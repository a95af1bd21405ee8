// Fetching a folder of small files beside `rclone copy`, from the same server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { LOGIN, PROTOCOLS, type Protocol, withFileServer } from "../file-server.ts";
import { inSandbox, LYRA_BIN, type Sandbox } from "../sandbox.ts";
import type { Comparison } from "./comparison.ts";
import { wholeRun } from "./measures.ts";
import { interleaved } from "./report.ts";

const FILES = 500;

async function measure(sandbox: Sandbox, protocol: Protocol, port: number): Promise<Comparison[]> {
  const { home, workspace, env } = sandbox;
  const rclone = (...args: string[]): string =>
    execFileSync("rclone", args, { cwd: workspace, env, encoding: "utf8", stdio: "pipe" });
  // Unless told otherwise, rclone waits 10 ms between WebDAV requests, and runs a checksum command over SSH.
  const address = {
    webdav: `url='http://127.0.0.1:${port}',pacer_min_sleep=0`,
    sftp: `host=127.0.0.1,port=${port},disable_hashcheck=true,shell_type=none`,
    ftp: `host=127.0.0.1,port=${port}`,
  }[protocol];
  const remote = `:${protocol},${address},user=${LOGIN.user},pass=${rclone("obscure", LOGIN.password).trim()}:papers`;
  const copies = {
    lyra: () =>
      wholeRun(sandbox, [LYRA_BIN, "tool", "copy_folder", '{"from":"nas:papers","to":"lyra"}', "--yes"], {
        weigh: false,
      }),
    async rclone() {
      const began = performance.now();
      rclone("copy", remote, "rclone");
      return { time: performance.now() - began };
    },
  };
  async function afresh(name: keyof typeof copies): Promise<{ time: number }> {
    const folder = path.join(workspace, name);
    // Moved aside, since a disk that has just deleted many files is slow to make new ones.
    if (fs.existsSync(folder)) fs.renameSync(folder, path.join(home, `${name}-${Date.now()}`));
    const taken = await copies[name]();
    assert.equal(fs.globSync("*/*.txt", { cwd: folder }).length, FILES);
    return taken;
  }
  const first = await interleaved(5, { lyra: () => afresh("lyra"), rclone: () => afresh("rclone") });
  const second = await interleaved(5, copies);
  const row = (name: string, { lyra, rclone }: typeof first): Comparison => ({
    ...{ measure: name, unit: " ms", lyra: lyra.time },
    ...{ peers: { rclone: rclone.time }, over: "rclone", goals: { reach: 2 } },
  });
  return [row(`Fetching ${FILES} files over ${PROTOCOLS[protocol]}`, first), row("The same with nothing new", second)];
}

export async function folders(): Promise<Comparison[]> {
  const rows: Comparison[] = [];
  for (const protocol of Object.keys(PROTOCOLS) as Protocol[]) {
    await inSandbox(async (sandbox) => {
      for (let at = 0; at < FILES; at++)
        sandbox.write(`served/papers/${at % 5}/${at}.txt`, `Paper ${at}\n`.repeat(400));
      rows.push(...(await withFileServer(sandbox, protocol, [], (port) => measure(sandbox, protocol, port))));
    });
  }
  return rows;
}
