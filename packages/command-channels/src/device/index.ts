export { type Trial, type TrialOptions, tryChannels } from "../trials.ts";
export { createDeviceTools, type DeviceOptions } from "./device-tools.ts";
