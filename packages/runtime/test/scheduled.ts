import fs from "node:fs";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { type Reply, scriptedModel } from "../../../test/scripted-model.ts";
import { secretName } from "../src/features/accounts/index.ts";
import { FEATURES } from "../src/features/index.ts";
import { ownSchedules } from "../src/features/schedules/schedules.ts";
import { runSchedules } from "../src/features/schedules/worker.ts";
import { scriptStore } from "../src/features/scripts/index.ts";
import { openKernel } from "../src/kernel/kernel.ts";
import { phone } from "./phone.ts";

export const eventually = <Value>(look: () => Value) => vi.waitUntil(look, { timeout: 60_000, interval: 100 });

/** A phone whose schedules' worker runs in this process, between `serve` and its `stop`. Without replies it has no model. */
export async function scheduled(files: Record<string, string> = {}, replies?: Reply[]) {
  const model = replies && (await scriptedModel(replies));
  const p = phone(files);
  const bin = path.join(p.home, "bin");
  const noticeFile = path.join(p.home, "notices");
  fs.mkdirSync(bin);
  fs.writeFileSync(`${bin}/termux-notification`, `#!/bin/sh\necho "$4 | $6" >> ${noticeFile}\n`, { mode: 0o755 });
  const kernel = openKernel({ env: { ...p.env, ...model?.env, PATH: `${bin}:${p.env.PATH}` }, features: FEATURES });
  const schedules = ownSchedules(kernel);
  let stop = async () => {};
  onTestFinished(async () => {
    await stop();
    await Promise.all([kernel.close(), model?.close()]);
  });

  function serve() {
    const ending = new AbortController();
    const worker = runSchedules(kernel, ending.signal);
    const rounds = setInterval(() => worker.round(), 50);
    stop = async () => {
      clearInterval(rounds);
      ending.abort();
      await worker.end();
    };
    return { stop };
  }

  const row = async (id: string) => (await schedules.list()).find(({ task_id }) => task_id === id)!;
  const ended = (id: string) =>
    eventually(async () => {
      const { starting, last_run } = await row(id);
      return !starting && last_run && !["running", "waiting"].includes(last_run.status) && last_run;
    });

  return {
    ...p,
    model: model!,
    kernel,
    schedules,
    serve,
    row,
    ended,
    saveScript: (name: string, code: string) => scriptStore(kernel).save({ name, description: "", code }),
    create: async (fields: object) => (await schedules.save(fields)).task_id,
    run: (id: string) => schedules.change(id, "run").then(() => ended(id)),
    request: () => eventually(() => kernel.approvals.list()[0]),
    notices: () => (fs.existsSync(noticeFile) ? fs.readFileSync(noticeFile, "utf8").trim().split("\n") : []),
    put(name: string, content = "x") {
      fs.mkdirSync(path.dirname(p.at(name)), { recursive: true });
      fs.writeFileSync(p.at(name), content);
    },
    addAccount({ id, ...account }: { id: string; url: string; smtp?: string }, password: string) {
      kernel.settings.set(["accounts", id], account);
      kernel.secrets.set({ [secretName(id, "password")]: password });
    },
  };
}
