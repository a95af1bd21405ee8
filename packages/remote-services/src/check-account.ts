import { LyraError, say } from "@lyra/tool-schemas";
import { type ConnectOptions, endpointOf, type Login } from "./account.ts";

/** Logs in to an account of any scheme. Throws what a tool would, `UntrustedServerError` included. */
export async function checkAccount(login: Login, options: ConnectOptions = {}): Promise<void> {
  switch (endpointOf(login.account).scheme) {
    case "ssh":
      return (await import("./ssh/tools.ts")).checkSshAccount(login, options);
    case "sftp":
    case "ftp":
    case "ftps":
    case "dav":
    case "davs":
      return (await import("./files/remote-files.ts")).checkFileServer(
        { login, timeoutMs: options.timeoutMs },
        options.signal,
      );
    case "imap":
    case "imaps":
      return (await import("./email/tools.ts")).checkEmailAccount(login, options);
    default:
      throw new LyraError(
        "bad_arguments",
        say`A mail account's URL is imaps:// or imap://. Give the SMTP one beside it.`,
      );
  }
}
