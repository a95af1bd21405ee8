import { LyraError } from "@lyra/tool-schemas";
import { type ConnectOptions, endpointOf, type Login } from "./account.ts";

/** Logs in to an account of any scheme. Throws what a tool would, `UntrustedServerError` included. */
export async function checkAccount(login: Login, options: ConnectOptions = {}): Promise<void> {
  switch (endpointOf(login.account).scheme) {
    case "ssh":
      return (await import("./ssh/index.ts")).checkSshAccount(login, options);
    case "sftp":
    case "ftp":
    case "ftps":
      return (await import("./transfer/index.ts")).checkTransferAccount(login, options);
    case "dav":
    case "davs":
      return (await import("./webdav/index.ts")).checkWebdavAccount(login, options);
    case "imap":
    case "imaps":
      return (await import("./email/index.ts")).checkEmailAccount(login, options);
    default:
      throw new LyraError("bad_arguments", "A mail account's URL is imaps:// or imap://. Give the SMTP one beside it.");
  }
}
