import { expect, test } from "vitest";
import { decode } from "./decode.ts";

test("a large PNG file leaves room for fewer pixels", async () => {
  const facts = { format: "png", width: 8000, height: 5000, orientation: 1 } as const;
  await expect(decode(Buffer.alloc(30 << 20), facts)).rejects.toThrow("over 28 megapixels");
  await expect(decode(Buffer.alloc(100), facts)).rejects.toThrow("header");
});
