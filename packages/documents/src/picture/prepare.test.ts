import fs from "node:fs";
import { pictureFacts } from "@lyra/platform/picture-facts";
import { findProgram } from "@lyra/platform/termux";
import { expect, it, vi } from "vitest";
import { createPicturePreparer } from "../index.ts";
import { decode } from "./decode.ts";
import { asJpeg, asPng } from "./encode.ts";
import { shrink } from "./pixels.ts";

const prepare = createPicturePreparer();
const sample = (name) => fs.readFileSync(new URL(`../../test/pictures/${name}`, import.meta.url));
const bytesOf = ({ media }) => Buffer.from(media.data, "base64");
const hasHeif = process.env.CI || findProgram(process.env, "heif-convert");

/** The colour of each quarter, in reading order. */
async function quarters(bytes) {
  const whole = await decode(bytes, pictureFacts(bytes));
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
  ...[
    "small.jpg",
    "small.png",
    "turned.png",
    "interlaced.png",
    "deep.png",
    "turned.webp",
    "inks.jpg",
    "clear.webp",
    "moving.gif",
    "moving.webp",
  ],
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

it("gives a scrolling screenshot in pieces that overlap and leave nothing out", async () => {
  const [width, height] = [100, 12_000];
  const rgb = new Uint8Array(width * height * 3).map((_, at) => (at % 3 ? at / 3 / width : at / 3 / width / 256));
  const { picture } = await asPng({ width, height, rgb });
  const first = await prepare(picture, { name: "chat.png", firstPiece: 0 });
  const rest = await prepare(picture, { name: "chat.png", firstPiece: first.nextPiece });
  expect([first.width, first.nextPiece, rest.nextPiece]).toEqual([width, 6, undefined]);
  expect(rest.pieces.map(({ name }) => name)).toEqual(["chat.png, piece 7 of 8", "chat.png, piece 8 of 8"]);
  let end = 50;
  for (const media of [...first.pieces, ...rest.pieces]) {
    const bytes = bytesOf({ media });
    const piece = await decode(bytes, pictureFacts(bytes));
    const top = piece.rgb[0] * 256 + piece.rgb[1];
    expect(top).toBeLessThanOrEqual(end - 50);
    end = top + piece.height;
  }
  expect(end).toBe(height);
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
