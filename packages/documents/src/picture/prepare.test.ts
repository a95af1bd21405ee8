import fs from "node:fs";
import { findProgram } from "@lyra/platform/termux";
import { expect, it, vi } from "vitest";
import { createPicturePreparer } from "../index.ts";
import { DECODERS } from "./decode.ts";
import { decodeJpeg } from "./decode-jpeg.ts";
import { asJpeg } from "./encode.ts";
import { headerOf } from "./header.ts";
import { flatten, shrink } from "./pixels.ts";

const prepare = createPicturePreparer();
const sample = (name) => fs.readFileSync(new URL(`../../test/pictures/${name}`, import.meta.url));
const bytesOf = ({ media }) => Buffer.from(media.data, "base64");
const hasHeif = process.env.CI || findProgram(process.env, "heif-convert");

/** The colour of each quarter, in reading order. */
async function quarters(bytes) {
  const header = headerOf(bytes);
  const whole = header.format === "jpeg" ? decodeJpeg(bytes, header) : flatten(await DECODERS.png(bytes, header));
  const bits = [...shrink(whole, { width: 2, height: 2 }).rgb].map((value) => Number(value > 128)).join("");
  return bits.match(/.../g).map((colour) => ({ 100: "red", "001": "blue", 111: "white" })[colour]);
}

async function expectReady(name, size) {
  const ready = await prepare(sample(name), { name, verify: true });
  expect([ready.width, ready.height, ready.note]).toEqual([...size, undefined]);
  expect(await quarters(bytesOf(ready))).toEqual(["red", "white", "white", "blue"]);
  expect(bytesOf(ready).toString("latin1")).not.toMatch(/SecretMaker|Exif/i);
  expect(await prepare(bytesOf(ready), { name }).then(({ width }) => width)).toBe(size[0]);
}

it.each([
  ...[2, 3, 4, 5, 6, 7, 8].map((orientation) => `turned-${orientation}.jpg`),
  ...["small.jpg", "small.png", "turned.png", "turned.webp", "inks.jpg", "clear.webp", "moving.gif", "moving.webp"],
])("%s comes upright and without metadata", (name) => expectReady(name, [96, 64]));

it("scales a camera's photo and a large drawing", async () => {
  await expectReady("camera.jpg", [1512, 1008]);
  await expectReady("large.png", [1600, 1067]);
});

it.skipIf(!hasHeif).each(["turned.heic", "exif-only.heic"])("turns %s once (needs libheif-examples)", (name) =>
  expectReady(name, [96, 64]),
);

it("says what to install for a HEIC", async () => {
  vi.stubEnv("PATH", "/nowhere");
  const failure = await prepare(sample("turned.heic"), { name: "a.heic" }).catch((error) => error);
  vi.unstubAllEnvs();
  expect(failure).toMatchObject({ code: "unavailable", message: expect.stringContaining("libheif") });
});

it.each(["camera.jpg", "large.png", "small.jpg"])("passes what it made of %s unchanged", async (name) => {
  const once = await prepare(sample(name), { name });
  expect(bytesOf(await prepare(bytesOf(once), { name })).equals(bytesOf(once))).toBe(true);
});

it("drops what follows the end of a small picture, such as a motion photo's film", async () => {
  for (const name of ["small.jpg", "small.png"]) {
    const ready = await prepare(Buffer.concat([sample(name), Buffer.from("SecretMaker \xff\xd9", "latin1")]), { name });
    expect(bytesOf(ready).includes("SecretMaker")).toBe(false);
  }
});

it("keeps even noise under 1 MiB", async () => {
  let seed = 1;
  const rgb = new Uint8Array(1600 * 1600 * 3).map(() => (seed = (seed * 48271) % 2147483647) >> 8);
  expect((await asJpeg({ width: 1600, height: 1600, rgb })).picture.length).toBeLessThanOrEqual(1 << 20);
});

it("names the cause for a picture that is cut short, too large or none", async () => {
  const failure = (bytes) =>
    prepare(bytes, { name: "a", verify: true }).catch(({ code, message }) => `${code} ${message}`);
  expect(await failure(sample("large.png").subarray(0, 2000))).toMatch(/^failed a is damaged/);
  expect(await failure(sample("small.jpg").subarray(0, 60))).toMatch(/^failed a is damaged/);
  expect((await failure(sample("camera.jpg").subarray(0, 20_000))).note).toMatch(/cut short/);
  expect(await failure(Buffer.from("words"))).toMatch(/^bad_arguments a is not a JPEG/);
  const huge = Buffer.from(sample("small.png"));
  huge.writeUInt32BE(2_000_000, 16);
  expect(await failure(huge)).toMatch(/^too_large a is 2000000x64/);
});
