import os from "node:os";
import { formatBytes } from "@lyra/platform";
import { readProperty } from "@lyra/platform/termux";
import { joined, say, told } from "@lyra/tool-schemas";
import manifest from "../../../package.json" with { type: "json" };
import type { Finding } from "../../kernel/finding.ts";
import type { Environment } from "../../kernel/places.ts";

/** The rest of a version can name whoever built it. */
const numberOf = (version?: string): string | undefined => version?.match(/\d+(\.\d+){0,2}/)?.[0];

/** The versions that a bug report needs. Nothing here identifies a person or one device. */
export async function* systemFindings(env: Environment): AsyncGenerator<Finding> {
  yield { name: "Lyra", status: "ok", ...told(say`version ${manifest.version}`) };
  yield { name: "Node", status: "ok", ...told(say`${process.version} on ${process.platform}-${process.arch}`) };
  const [release, sdk, maker] = await Promise.all(
    ["ro.build.version.release", "ro.build.version.sdk", "ro.product.manufacturer"].map((key) =>
      readProperty(env, key),
    ),
  );
  const parts = [
    release && `Android ${numberOf(release)} (API ${numberOf(sdk)})`,
    maker,
    env.TERMUX_VERSION && `Termux ${env.TERMUX_VERSION}`,
    `${os.type()} ${numberOf(os.release())}`,
    say`${formatBytes(os.totalmem())} of memory`,
  ];
  yield { name: "System", status: "ok", ...told(joined(parts, ", ")) };
}
