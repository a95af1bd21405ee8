export { scanMedia } from "./media-scanner.ts";
export { type PermissionCheck, tryPermissions } from "./permissions.ts";
export { createPhoneTools, type PhoneOptions } from "./tools.ts";
