import fs from "node:fs";
import { type PictureFacts, pictureFacts, pictureFactsOfFile } from "@lyra/platform/picture-facts";
import { attempt } from "./failures.ts";
import type { Item } from "./item.ts";

/** What a file says of itself, if it is a picture and can be read. */
export function pictureIn({ kind, bytes, file }: Item): PictureFacts | undefined {
  if (bytes) return pictureFacts(bytes);
  if (kind !== "file" || !file) return undefined;
  return attempt(() => {
    const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
    try {
      return pictureFactsOfFile(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  });
}
