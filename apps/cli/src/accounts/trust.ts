import type { TrustOptions } from "@lyra/runtime";
import type { CliHost } from "../host.ts";
import { note } from "../output.ts";

/** Shows a host key or certificate, also under `--yes`, and asks whether to trust it. */
export function trustOptions(cli: CliHost): TrustOptions {
  return {
    trust({ kind, address, fingerprint, pinned, problem }) {
      if (pinned) {
        note(`WARNING: the ${kind} of ${address} has changed. Someone may be posing as the server.`);
        note(`  Before: ${pinned}\n  Now:    ${fingerprint}`);
      } else {
        note(`The ${kind} of ${address} is ${problem ?? "new to Lyra"}:\n  ${fingerprint}`);
      }
      return cli.confirm(`Trust this ${kind}?`);
    },
  };
}
