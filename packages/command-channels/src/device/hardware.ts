import fs from "node:fs";
import os from "node:os";
import { formatBytes, messageOf } from "@lyra/tool-schemas/internal";
import { type Host, statOf } from "../host.ts";
import { runProgram } from "../process/program.ts";
import { readBattery } from "./termux-api.ts";

const PROPERTIES = {
  manufacturer: "ro.product.manufacturer",
  model: "ro.product.model",
  android_version: "ro.build.version.release",
  sdk: "ro.build.version.sdk",
  security_patch: "ro.build.version.security_patch",
  chip: "ro.soc.model",
  abis: "ro.product.cpu.abilist",
};

/** An Android system property, or nothing where it is unset or there is no Android. */
export async function readProperty(host: Host, key: string): Promise<string | undefined> {
  const getprop = host.find("getprop", "/system/bin");
  const answer = getprop ? await runProgram(host, [getprop, key], { seconds: 3 }).catch(() => undefined) : undefined;
  return answer?.stdout.trim() || undefined;
}

/** A part that cannot be read is left out or explained, and never costs the rest. */
export async function readHardware(host: Host, signal: AbortSignal): Promise<object> {
  const battery = readBattery(host, signal).catch((error: unknown) => `unknown. ${messageOf(error)}`);
  const android: Record<string, string> = {};
  // One at a time, since Android counts an app's processes.
  for (const [name, key] of Object.entries(PROPERTIES)) {
    const value = await readProperty(host, key);
    if (value) android[name] = value;
  }
  const disk = statOf(host.storage) && fs.statfsSync(host.storage);
  return {
    ...android,
    system: `${os.type()} ${os.release()}`,
    processor: { architecture: os.machine(), cores: os.availableParallelism(), model: os.cpus()[0]?.model },
    memory: { total: formatBytes(os.totalmem()), free: formatBytes(os.freemem()) },
    storage: disk && { total: formatBytes(disk.blocks * disk.bsize), free: formatBytes(disk.bavail * disk.bsize) },
    battery: await battery,
  };
}
