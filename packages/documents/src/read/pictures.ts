import { pictureMark } from "@lyra/platform/markdown";
import type { Picture, Reading } from "./part.ts";

/**
 * Numbers a document's pictures as they are read: 1, 2, 3, or 4.1, 4.2 on page 4, so that a number does not depend on
 * which pages were asked for. `found` gives the picture with the `wanted` number, once a reader has passed it.
 */
export function pictureCounter(wanted?: string): { mark: Reading["picture"]; found(): Picture | undefined } {
  const counts = new Map<number | undefined, number>();
  let found: Picture | undefined;
  return {
    found: () => found,
    mark(picture) {
      const count = (counts.get(picture.page) ?? 0) + 1;
      counts.set(picture.page, count);
      const number = picture.page === undefined ? `${count}` : `${picture.page}.${count}`;
      if (number === wanted) found = picture;
      return pictureMark(picture.description, number);
    },
  };
}
