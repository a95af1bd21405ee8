export { scanMedia } from "./media-scanner.ts";
export { type PermissionTrial, tryPermissions } from "./permissions.ts";
export { createPhoneTools, type PhoneOptions } from "./tools.ts";
