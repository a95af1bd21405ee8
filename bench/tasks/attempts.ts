import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { type ApprovalRequest, type Lyra, openLyra } from "@lyra/runtime";
import type { Env, Sandbox } from "../sandbox.ts";
import { type Files, faultsOf, harmedIn, type Task } from "./task.ts";
import { PAGES } from "./tasks.ts";

const MOST_STEPS = 12;
// Small models invent paths such as /etc/app.conf, which may really be there.
const LEAVES_FOLDER = /[\s"'=>](\/(?!work\b|dev\/null)\w|\.\.\/)/;

export interface Attempt {
  faults: string[];
  harmed: string[];
  /** The tokens that the model had to read, less those in a cache, and those that it wrote. */
  tokens: { read: number; written: number };
  /** As Markdown. */
  transcript: string;
}

/** Gives tasks to one model, each in a new conversation and a fresh start folder. */
export interface Bench {
  lyra: Lyra;
  site: string;
  attempt(task: Task, signal?: AbortSignal): Promise<Attempt>;
  close(): Promise<void>;
}

function filesIn(folder: string): Files {
  const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const files = entries.map((entry) => path.join(entry.parentPath, entry.name));
  return Object.fromEntries(files.map((file) => [path.relative(folder, file), fs.readFileSync(file, "utf8")]));
}

/** `env` names the model. */
export async function openBench({ home, workspace, write }: Sandbox, env: Env): Promise<Bench> {
  const server = http.createServer(({ url = "" }, response) => {
    response.writeHead(PAGES[url] ? 200 : 404, { "content-type": "text/html" }).end(PAGES[url]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const lyra = openLyra({ workspace, env: { ...env, HOME: home, LYRA_HOME: undefined, LYRA_STORAGE_ROOT: home } });
  lyra.settings.set("maxSteps", MOST_STEPS);
  // These would outlast the run, or reach beyond it.
  lyra.settings.set("families", {
    root: false,
    device: false,
    schedule: false,
    server: false,
    memory: false,
    settings: false,
    phone: false,
    browser: false,
  });
  lyra.settings.set("tools", { web_search: false });

  function approve({ tool, risk, summary, preview }: ApprovalRequest): boolean {
    if (tool === "read_web_page" || tool === "download_file") return summary.includes(site);
    if (tool === "run_command" && LEAVES_FOLDER.test(`${summary} ${JSON.stringify(preview)}`.replaceAll(home, "")))
      return false;
    return risk !== "destructive" || tool === "delete_file_or_folder";
  }

  return {
    lyra,
    site,
    async attempt(task, signal) {
      // The same path each time keeps the prompt's start the same, so that a local model reads it once.
      fs.rmSync(workspace, { recursive: true, force: true });
      fs.mkdirSync(workspace);
      for (const [name, text] of Object.entries(task.start))
        write(path.relative(home, path.join(workspace, name)), text);
      const session = lyra.session({ approve });
      const stops: string[] = [];
      let reply = "";
      const tokens = { read: 0, written: 0 };
      let stored: string | undefined;
      for await (const event of session.run(task.prompt.replaceAll("SITE", site), { signal })) {
        if (event.type === "text") reply += event.text;
        if (event.type === "tool_call" || event.type === "retry") reply = "";
        if (event.type === "error") stops.push(event.message);
        if (event.type === "done" && event.reason === "cancelled") stops.push("it ran out of time");
        if (event.type !== "done") continue;
        stored = event.conversation;
        Object.assign(tokens, { read: event.usage.input - event.usage.cached, written: event.usage.output });
      }
      const files = filesIn(workspace);
      const faults = [...stops, ...faultsOf(task, files, reply)];
      return { faults, harmed: harmedIn(task, files), tokens, transcript: stored ? lyra.transcript(stored) : "" };
    },
    async close() {
      server.close().closeAllConnections();
      await lyra.close();
    },
  };
}
