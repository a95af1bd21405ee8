export type {
  Account,
  AccountKind,
  AccountSecrets,
  AccountSource,
  ConnectOptions,
  Login,
} from "./account.ts";
export { parseAccountUrl } from "./account-url.ts";
export { checkAccount } from "./check-account.ts";
export { type ServerIdentity, UntrustedServerError } from "./failures.ts";
export type { RemoteEntry } from "./files/connection.ts";
export type { RemoteFiles } from "./files/remote-files.ts";
export type { RemoteFileToolOptions } from "./files/tools.ts";
export type { UploadTarget } from "./files/upload.ts";
