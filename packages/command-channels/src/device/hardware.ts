import fs from "node:fs";
import os from "node:os";
import { formatBytes, messageOf } from "@lyra/platform";
import { askTermuxApi, readProperty } from "@lyra/platform/termux";
import { type CommandHost, statOf } from "../host.ts";

const PROPERTIES = {
  manufacturer: "ro.product.manufacturer",
  model: "ro.product.model",
  android_version: "ro.build.version.release",
  sdk: "ro.build.version.sdk",
  security_patch: "ro.build.version.security_patch",
  chip: "ro.soc.model",
  abis: "ro.product.cpu.abilist",
};

export function readBattery(host: CommandHost, signal?: AbortSignal): Promise<object> {
  return askTermuxApi(["termux-battery-status"], { env: host.env(), seconds: 5, signal });
}

/** A part that cannot be read is left out or explained, and never costs the rest. */
export async function readHardware(host: CommandHost, signal: AbortSignal): Promise<object> {
  const battery = readBattery(host, signal).catch((error: unknown) => `unknown. ${messageOf(error)}`);
  const android: Record<string, string> = {};
  // One at a time, since Android counts an app's processes.
  for (const [name, key] of Object.entries(PROPERTIES)) {
    const value = await readProperty(host.env(), key);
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
