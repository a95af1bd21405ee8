export { type ChannelCheck, type ChannelCheckOptions, tryChannels } from "../diagnostics.ts";
export { createAndroidShell } from "./android-shell.ts";
export { createDeviceTools, type DeviceOptions } from "./device-tools.ts";
