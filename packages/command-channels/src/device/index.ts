export { type Trial, type TrialOptions, tryChannels } from "../trials.ts";
export { createAndroidShell } from "./android-shell.ts";
export { createDeviceTools, type DeviceOptions } from "./device-tools.ts";
