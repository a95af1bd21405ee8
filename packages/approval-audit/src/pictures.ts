import { messageOf } from "@lyra/platform";
import type { Media, Output, PicturePreparer } from "@lyra/tool-schemas";

/** An output with each picture prepared. The tool has done its work, so a picture that fails is only left out. */
export async function withPreparedPictures(
  output: Output,
  prepare: PicturePreparer | undefined,
  signal: AbortSignal,
): Promise<Output> {
  if (!prepare || !output.media?.length) return output;
  const media: Media[] = [];
  const problems: string[] = [];
  for (const { data, name } of output.media) {
    try {
      const ready = await prepare(Buffer.from(data, "base64"), { name: name ?? "The picture", signal, firstPiece: 0 });
      media.push(...(ready.pieces ?? [{ ...ready.media, ...(name && { name }) }]));
      if (ready.nextPiece) problems.push(`A picture is too long: all after its piece ${ready.nextPiece} is left out.`);
    } catch (error) {
      problems.push(`A picture is left out. ${messageOf(error)}`);
    }
  }
  const { content } = output;
  if (problems.length === 0) return { ...output, media };
  const isPlain = typeof content === "string" || Array.isArray(content);
  const told = isPlain
    ? [typeof content === "string" ? content : JSON.stringify(content), ...problems].join("\n")
    : { ...content, pictures_left_out: problems };
  return { ...output, content: told, media: media.length > 0 ? media : undefined };
}
