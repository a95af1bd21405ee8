import fs from "node:fs";
import path from "node:path";
import { onTestFinished } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { type AgentEvent, openLyra } from "../src/index.ts";

/** A throw-away home with shared storage, a workspace holding `files`, and an empty data folder. */
export function phone(files: Record<string, string | Uint8Array> = {}) {
  const home = scratch(
    Object.fromEntries(Object.entries(files).map(([name, content]) => [`storage/Lyra/${name}`, content])),
  );
  const [storage, data] = [path.join(home, "storage"), path.join(home, ".lyra")];
  const workspace = path.join(storage, "Lyra");
  fs.mkdirSync(workspace, { recursive: true });
  const env = { PATH: process.env.PATH, HOME: home, LYRA_WORKSPACE: workspace, LYRA_STORAGE_ROOT: storage };

  /** Each call is like another Lyra process on the same data folder. */
  function open(moreEnv: Record<string, string | undefined> = {}) {
    const lyra = openLyra({ env: { ...env, ...moreEnv } });
    onTestFinished(() => lyra.close());
    return lyra;
  }

  function putData(name: string, content: string | Uint8Array) {
    fs.mkdirSync(path.dirname(path.join(data, name)), { recursive: true });
    fs.writeFileSync(path.join(data, name), content);
  }

  const at = (name: string) => path.join(workspace, name);
  const text = (name: string) => (fs.existsSync(at(name)) ? fs.readFileSync(at(name), "utf8") : undefined);
  return { home, storage, workspace, data, env, open, putData, at, text };
}

export const collect = (events: AsyncIterable<AgentEvent>) => Array.fromAsync(events);

/** Each call's error code, or "ok". */
export const outcomes = (events: AgentEvent[]) =>
  events.flatMap((event) => (event.type === "tool_result" ? [event.result.error_code ?? "ok"] : []));
