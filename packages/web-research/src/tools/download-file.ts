import { type Destinations, defineTool, findDestination, joined, LyraError, say, type Tool } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/web";
import { download, parseChecksum } from "../download.ts";
import type { NetworkOptions } from "../net/guarded-fetch.ts";
import { withTimeLimit } from "../net/time-limit.ts";
import { parseUrlArgument } from "../net/web-url.ts";
import { rememberSupplied } from "./provenance.ts";
import { planVisit } from "./visit.ts";

const DEFAULT_SECONDS = 3600;
const MOST_SECONDS = 86_400;
// These would take the request to another site than the one shown, or break the transfer.
const RESERVED_HEADER = /^(host|range|if-range|content-length|transfer-encoding|upgrade|expect|keep-alive)$/;
// The folders that Android gives shared storage, which a workspace can have too.
const SHARED_FOLDER = /^(downloads?|documents|dcim|pictures|movies|music|sdcard|storage)\//i;

export function downloadFile(network: NetworkOptions, destinations: Destinations): Tool {
  return defineTool(schemas.downloadFile, async (args, context) => {
    const url = parseUrlArgument(args.url);
    const headers = parseHeaders(args.headers ?? []);
    const names = Object.keys(headers);
    const sha256 = parseChecksum(args.sha256);
    const wanted = { path: args.path, chosen: args.destination };
    const { staging, target, destination } = await findDestination(destinations, context, wanted);
    const { approved, effects, warnings } = await planVisit(
      url,
      context,
      network,
      names.length > 0 ? say`these headers` : undefined,
    );
    const isAstray =
      destination === "workspace" && !args.destination && destinations.global && SHARED_FOLDER.test(target.shown);
    const place = isAstray ? say`${target.shown} in the workspace` : target.shown;
    const card = [
      say`From: ${url.href}`,
      say`To: ${target.real} (${target.replaces ? say`replaces the file that is there` : say`a new file`})`,
      ...names.map((name) => say`Header: ${name}: [secret]`),
      ...(sha256 ? [say`SHA-256: ${sha256}`] : []),
      ...warnings,
    ];
    const content = {
      path: target.shown,
      destination,
      replaced: target.replaces,
      ...(isAstray && {
        note: `This is ${target.real}, in the workspace. For shared storage, give destination "global".`,
      }),
    };
    async function fill(path: string): Promise<void> {
      rememberSupplied(context.state, [url]);
      const seconds = Math.min(args.timeout_seconds ?? DEFAULT_SECONDS, MOST_SECONDS);
      const limit = { seconds, signal: context.signal, advice: say`Nothing was saved. Raise timeout_seconds.` };
      const options = { ...network, headers, sha256, onProgress: context.progress };
      Object.assign(
        content,
        await withTimeLimit(limit, (signal) => download({ url, approved }, path, { ...options, signal })),
      );
    }
    staging.write(target, fill, { details: { text: joined(card, "\n") } });
    return staging.plan({
      summary: target.replaces ? say`Download ${url.href} to replace ${place}` : say`Download ${url.href} to ${place}`,
      risk: warnings.length > 0 ? "sensitive" : "safe",
      effects,
      readsPrivate: approved.length > 0,
      result: content,
    });
  });
}

/** Its errors quote nothing, since a mistyped header may be all secret. */
function parseHeaders(given: Record<string, string> | string[]): Record<string, string> {
  const lines = Array.isArray(given) ? given : Object.entries(given).map(([name, value]) => `${name}: ${value}`);
  const pairs = lines.map((line, index) => {
    const [, typedName, value] = /^([\w!#$%&'*+.^`|~-]{1,100}) *:([\t\x20-\x7e]{0,8192})$/.exec(line.trim()) ?? [];
    if (typedName === undefined || value === undefined) {
      throw new LyraError("bad_arguments", `Header ${index + 1} must be "Name: value", on one line of ASCII.`);
    }
    const name = typedName.toLowerCase();
    if (RESERVED_HEADER.test(name))
      throw new LyraError("bad_arguments", `The ${name} header cannot be set. Leave it out.`);
    return [name, value.trim()];
  });
  return Object.fromEntries(pairs);
}
