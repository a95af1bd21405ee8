import type { Pixels } from "../read/part.ts";

export interface Size {
  width: number;
  height: number;
}

/** Rows of red, green and blue. What is transparent lies on white, since providers differ on what they put behind it. */
export interface Rgb extends Size {
  rgb: Uint8Array;
  /** Each pixel's opacity, where that was asked for and there is any. */
  alpha?: Uint8Array;
}

export const onWhite = (value: number, alpha: number): number =>
  alpha === 255 ? value : (255.5 - ((255 - value) * alpha) / 255) | 0;

/** Lays a picture on white, in its own memory. */
export function flatten({ width, height, data }: Pixels, keepsAlpha = false): Rgb {
  const alpha = keepsAlpha ? new Uint8Array(width * height) : undefined;
  for (let from = 0, to = 0; from < data.length; from += 4, to += 3) {
    const opacity = data[from + 3] as number;
    if (alpha) alpha[from >> 2] = opacity;
    data[to] = onWhite(data[from] as number, opacity);
    data[to + 1] = onWhite(data[from + 1] as number, opacity);
    data[to + 2] = onWhite(data[from + 2] as number, opacity);
  }
  return { width, height, rgb: data.subarray(0, width * height * 3), alpha };
}

export function crop({ width: whole, rgb }: Rgb, left: number, top: number, width: number, height: number): Rgb {
  const part = new Uint8Array(width * height * 3);
  for (let y = 0; y < height; y++) {
    const start = ((top + y) * whole + left) * 3;
    part.set(rgb.subarray(start, start + width * 3), y * width * 3);
  }
  return { width, height, rgb: part };
}

/** Does to a picture's opacities what it does to its colours. */
const changed = ({ rgb, alpha }: Rgb, size: Size, change: (data: Uint8Array, channels: 1 | 3) => Uint8Array): Rgb => ({
  width: size.width,
  height: size.height,
  rgb: change(rgb, 3),
  alpha: alpha && change(alpha, 1),
});

/**
 * Takes a picture's rows in order, and fills `data` with a smaller one. Each new pixel is the mean of the area that it
 * covers, so that thin lines and small print survive.
 */
export function shrinker(
  from: Size,
  { width, height }: Size,
  channels: 1 | 3,
): { data: Uint8Array; add(row: Uint8Array): void } {
  const [across, down] = [from.width / width, from.height / height];
  const share = 1 / (across * down);
  const data = new Uint8Array(width * height * channels);
  const sums = new Float32Array(from.width * channels);
  let taken = 0;
  let made = 0;

  function sumRow(row: Uint8Array, weight: number): void {
    for (let at = 0; at < sums.length; at++) sums[at] = (sums[at] as number) + (row[at] as number) * weight;
  }
  function sumColumns(to: number): void {
    for (let column = 0; column < width; column++) {
      const left = column * across;
      const right = Math.min(left + across, from.width);
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let x = Math.floor(left); x < right; x++) {
        const weight = Math.min(x + 1, right) - Math.max(x, left);
        red += (sums[x * channels] as number) * weight;
        if (channels === 1) continue;
        green += (sums[x * 3 + 1] as number) * weight;
        blue += (sums[x * 3 + 2] as number) * weight;
      }
      data[to++] = red * share + 0.5;
      if (channels === 1) continue;
      data[to++] = green * share + 0.5;
      data[to++] = blue * share + 0.5;
    }
  }
  function add(row: Uint8Array): void {
    const y = taken++;
    if (across === 1 && down === 1) {
      data.set(row, y * sums.length);
      return;
    }
    for (; made < height; made++) {
      const bottom = Math.min((made + 1) * down, from.height);
      const weight = Math.min(y + 1, bottom) - Math.max(y, made * down);
      if (weight > 0) sumRow(row, weight);
      if (bottom > y + 1) return;
      sumColumns(made * width * channels);
      sums.fill(0);
    }
  }
  return { data, add };
}

export function shrink(picture: Rgb, size: Size): Rgb {
  if (size.width === picture.width && size.height === picture.height) return picture;
  return changed(picture, size, (source, channels) => {
    const { data, add } = shrinker(picture, size, channels);
    const stride = picture.width * channels;
    for (let y = 0; y < picture.height; y++) add(source.subarray(y * stride, (y + 1) * stride));
    return data;
  });
}

/** Turns and mirrors a picture as its Exif orientation asks. */
export function upright(picture: Rgb, orientation: number): Rgb {
  if (orientation === 1) return picture;
  const isTurned = orientation > 4;
  const [width, height] = isTurned ? [picture.height, picture.width] : [picture.width, picture.height];
  return changed(picture, { width, height }, (source, channels) => {
    const right = [2, 3, 7, 8].includes(orientation) ? -channels : channels;
    const down = ([3, 4, 6, 7].includes(orientation) ? -channels : channels) * picture.width;
    const start = (right < 0 ? (picture.width - 1) * channels : 0) + (down < 0 ? (picture.height - 1) * -down : 0);
    const [alongRow, toNextRow] = isTurned ? [down, right] : [right, down];
    const data = new Uint8Array(source.length);
    function copyRow(from: number, to: number): void {
      for (let x = 0; x < width; x++, from += alongRow) {
        data[to++] = source[from] as number;
        if (channels === 1) continue;
        data[to++] = source[from + 1] as number;
        data[to++] = source[from + 2] as number;
      }
    }
    for (let y = 0; y < height; y++) copyRow(start + y * toNextRow, y * width * channels);
    return data;
  });
}
