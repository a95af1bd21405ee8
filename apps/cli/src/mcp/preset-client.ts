import fs from "node:fs";
import type { McpPresetClient } from "@lyra/runtime";
import { type Flags, type Invocation, UsageError } from "../command.ts";
import { countOf } from "../flags.ts";
import { decodeText } from "../input.ts";

export const loginFlags = {
  "client-id": { value: "ID", about: "With login: a client that the server knows" },
  "client-secret-file": { value: "FILE", about: "With login: holds that client's secret" },
  "client-metadata": { value: "URL", about: "With login: a client metadata document" },
  "callback-port": { value: "PORT", about: "With login: the client's redirect port" },
} as const satisfies Flags;

export function presetClient(flags: Invocation<typeof loginFlags>["flags"]): McpPresetClient | undefined {
  const { "client-id": clientId, "client-secret-file": file, "client-metadata": metadataUrl } = flags;
  const port = countOf("callback-port", flags["callback-port"]);
  if (clientId && metadataUrl) throw new UsageError("Give --client-id or --client-metadata, not both.");
  if (file && !clientId) throw new UsageError("--client-secret-file needs --client-id.");
  if (metadataUrl && !/^https:\/\/[^/]+\/./i.test(metadataUrl))
    throw new UsageError("--client-metadata takes the document's address, such as https://example.com/client.json.");
  if (port && port > 65_535) throw new UsageError("--callback-port takes a number up to 65535.");
  if (file && (fs.statSync(file, { throwIfNoEntry: false })?.isDirectory() ?? true))
    throw new UsageError(`There is no file ${file}. Check the path.`);
  if (!clientId && !metadataUrl && !port) return undefined;
  return { clientId, clientSecret: file && decodeText(fs.readFileSync(file), file).trim(), metadataUrl, port };
}
