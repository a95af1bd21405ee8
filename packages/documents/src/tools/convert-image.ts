import { formatBytes, LARGEST_PICTURE } from "@lyra/platform";
import { pictureFacts } from "@lyra/platform/picture-facts";
import { LyraError, type Plan, say, type ToolContext } from "@lyra/tool-schemas";
import { decodable } from "../picture/prepare.ts";
import type { Dependencies } from "./dependencies.ts";
import { load, refuseOver } from "./load.ts";
import { failingAfterYes } from "./private-failure.ts";
import { lossOf } from "./replacing.ts";

interface Arguments {
  path: string;
  to: string;
  max_side?: number;
  quality?: number;
}

async function stage(deps: Dependencies, args: Arguments, context: ToolContext): Promise<Plan> {
  const staging = await deps.files.stage(context);
  const target = staging.target(args.to);
  const ending = /\.(jpe?g|png)$/i.exec(target.shown)?.[1]?.toLowerCase();
  if (!ending) throw new LyraError("bad_arguments", say`${target.shown} must end in .jpg or .png.`);
  const file = await deps.files.source(args.path, context);
  refuseOver(LARGEST_PICTURE, file, say`Make a smaller copy in another app.`);
  const [parser, original] = await Promise.all([deps.parser(), load(file)]);
  const options = { name: file.shown, signal: context.signal };
  const { bytes, width, height } = await parser.run(
    "convert",
    {
      ...(await decodable(original, options)),
      format: ending === "png" ? "png" : "jpeg",
      maxSide: args.max_side,
      quality: args.quality,
      taken: pictureFacts(original)?.taken,
    },
    options,
  );
  const from = say`From ${file.shown} (${formatBytes(file.size)}). Any date taken is kept, and any location dropped.`;
  staging.write(target, bytes, { details: { text: from } });
  const size = `${width}x${height}, ${formatBytes(bytes.length)}`;
  const name = deps.files.label(target);
  return staging.plan({
    summary: target.replaces ? say`Replace all of ${name} (${size})` : say`Create ${name} (${size})`,
    effects: [file.effect, ...(target.real === file.real ? [] : lossOf(target))],
    readsPrivate: deps.files.private,
    result: `${target.replaces ? "Replaced" : "Created"} ${target.shown} (${size}).`,
  });
}

export const plan = failingAfterYes(stage);
