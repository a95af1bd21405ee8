import fs from "node:fs";
import path from "node:path";
import { type CallOptions, createGate, type GateOptions } from "@lyra/approval-audit";
import { onTestFinished } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { createDeviceTools } from "../src/device/index.ts";
import { createCommandTools, listJobs } from "../src/index.ts";

const STAND_INS = path.join(import.meta.dirname, "stand-ins");

/** A throw-away phone. `bin` is Termux's programs, and `system` those that the shell user and root see. */
export function phone(variables: Record<string, string> = {}, gateOptions: GateOptions = {}) {
  const root = scratch({
    "storage/Lyra/.keep": "",
    "usr/bin/.keep": "",
    "system/.keep": "",
    front: "com.example.mail",
  });
  const at = (...parts: string[]) => path.join(root, ...parts);
  const env = {
    PATH: `${at("usr/bin")}:${process.env.PATH}`,
    HOME: root,
    PREFIX: at("usr"),
    PHONE: root,
    ...variables,
  };
  const places = { workspace: at("storage/Lyra"), dataFolder: at("data"), storage: at("storage") };
  const options = { ...places, env, marker: { INSIDE_AGENT: "1" } };
  const person = { deciding: false };
  const newGate = () =>
    createGate({
      tools: [
        ...createCommandTools(options),
        ...createDeviceTools({ ...options, approvalWaiting: () => person.deciding }),
      ],
      enabled: () => true,
      approve: () => true,
      ...gateOptions,
    });
  // A new gate for each call, as with separate processes.
  const call = async (tool: string, args: object = {}, more?: CallOptions): Promise<any> =>
    newGate().call(tool, args, more);
  onTestFinished(async () => {
    for (const { job_id, pid } of listJobs(options))
      if (pid) await call("stop_job", { job_id }, { approve: () => true });
  });
  return {
    at,
    options,
    person,
    newGate,
    call,
    run: (command: string, args: object = {}, more?: CallOptions) => call("run_command", { command, ...args }, more),
    read: (name: string) => (fs.existsSync(at(name)) ? fs.readFileSync(at(name), "utf8") : undefined),
    write: (name: string, text: string) => fs.writeFileSync(at(name), text),
    install(folder: "usr/bin" | "system", ...names: string[]) {
      for (const name of names) fs.copyFileSync(path.join(STAND_INS, name), at(folder, name));
    },
    program: (name: string, body: string) => fs.writeFileSync(at(name), `#!/bin/sh\n${body}\n`, { mode: 0o755 }),
  };
}

export const PATIENTLY = { timeout: 30_000, interval: 50 };
