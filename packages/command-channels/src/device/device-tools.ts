import { termuxApiMissing } from "@lyra/platform/termux";
import { defineTool, type Plan, say, spell, type Tool, type Words, worded } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/device";
import { shizukuMissing } from "../channels/shizuku.ts";
import { tryChannels } from "../diagnostics.ts";
import { type CommandOptions, createHost } from "../host.ts";
import { listApps } from "./apps.ts";
import { readHardware } from "./hardware.ts";
import { readLocation } from "./location.ts";
import { createSessionTools } from "./session-tools.ts";

export interface DeviceOptions extends CommandOptions {
  /** Whether any request waits for the person. While one does, the screen is neither read nor touched. */
  approvalWaiting(): boolean;
  /** The gate has `preparePicture`, so a screenshot says how its points map to the screen. */
  scalesPictures?: boolean;
}

function reading(summary: Words, read: () => Promise<object>): Plan {
  return worded({ risk: "safe", summary, effects: [], run: async () => ({ content: await read() }) });
}

function privateReading(part: Words, read: () => Promise<object>): Plan {
  const what = spell(part);
  const effects = [{ action: "see", resource: what, scope: what }];
  const run = async (): Promise<{ content: object }> => ({ content: await read() });
  return worded({ risk: "sensitive", summary: say`Read the phone's ${part}`, effects, readsPrivate: true, run });
}

/** The tools of the family `device`. */
export function createDeviceTools(options: DeviceOptions): Tool[] {
  const host = createHost(options);
  const noLocation = (): string | undefined => termuxApiMissing(host.env(), "termux-location");
  const noApps = (): string | undefined =>
    host.find("cmd") || host.find("pm") ? undefined : spell(say`Installed apps can be listed only on Android.`);
  const sessionTools = createSessionTools(host, () => options.approvalWaiting(), options.scalesPictures);
  return [
    defineTool(schemas.getDeviceHardwareInfo, (_args, { signal }) =>
      reading(say`Read the hardware details`, () => readHardware(host, signal)),
    ),
    defineTool(schemas.deviceGetCapabilities, (_args, { signal }) =>
      reading(say`Try the command channels`, async () => ({
        capabilities: await Array.fromAsync(
          tryChannels({ ...options, root: false, signal }),
          ({ words: _, ...check }) => check,
        ),
      })),
    ),
    defineTool({ ...schemas.getCurrentLocation, unavailable: noLocation }, (_args, { signal }) =>
      privateReading(say`location`, () => readLocation(host, signal)),
    ),
    defineTool({ ...schemas.listInstalledApps, unavailable: noApps }, (args, context) =>
      privateReading(say`installed apps`, () => listApps(host, args, context)),
    ),
    ...sessionTools.map((tool) => ({ ...tool, unavailable: () => shizukuMissing(host) })),
  ];
}
