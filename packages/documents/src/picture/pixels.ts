import type { Pixels } from "../read/part.ts";

/** Rows of red, green and blue. What is transparent lies on white, since providers differ on what they put behind it. */
export interface Rgb {
  width: number;
  height: number;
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

/** Does to the opacities what `change` does to colours. */
export function withAlpha(picture: Rgb, change: (picture: Rgb) => Rgb): Rgb {
  const { width, height, alpha } = picture;
  const changed = change(picture);
  if (changed === picture || !alpha) return changed;
  const grey = new Uint8Array(alpha.length * 3);
  for (let at = 0; at < alpha.length; at++) grey[at * 3] = alpha[at] as number;
  const { rgb } = change({ width, height, rgb: grey });
  return { ...changed, alpha: new Uint8Array(rgb.length / 3).map((_, at) => rgb[at * 3] as number) };
}

export function crop({ width: whole, rgb }: Rgb, left: number, top: number, width: number, height: number): Rgb {
  const part = new Uint8Array(width * height * 3);
  for (let y = 0; y < height; y++) {
    const start = ((top + y) * whole + left) * 3;
    part.set(rgb.subarray(start, start + width * 3), y * width * 3);
  }
  return { width, height, rgb: part };
}

/** Each new pixel is the mean of the area that it covers, so that thin lines and small print survive. */
export function shrink(picture: Rgb, { width, height }: Omit<Rgb, "rgb">): Rgb {
  if (width === picture.width && height === picture.height) return picture;
  const [across, down] = [picture.width / width, picture.height / height];
  const [source, stride, share] = [picture.rgb, picture.width * 3, 1 / (across * down)];
  const rgb = new Uint8Array(width * height * 3);
  const row = new Float32Array(stride);

  function sumRows(top: number, bottom: number): void {
    row.fill(0);
    for (let y = Math.floor(top); y < bottom; y++) {
      const [weight, start] = [Math.min(y + 1, bottom) - Math.max(y, top), y * stride];
      for (let at = 0; at < stride; at++) row[at] = (row[at] as number) + (source[start + at] as number) * weight;
    }
  }
  function sumColumns(to: number): void {
    for (let column = 0; column < width; column++) {
      const left = column * across;
      const right = Math.min(left + across, picture.width);
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let x = Math.floor(left); x < right; x++) {
        const weight = Math.min(x + 1, right) - Math.max(x, left);
        red += (row[x * 3] as number) * weight;
        green += (row[x * 3 + 1] as number) * weight;
        blue += (row[x * 3 + 2] as number) * weight;
      }
      rgb[to++] = red * share + 0.5;
      rgb[to++] = green * share + 0.5;
      rgb[to++] = blue * share + 0.5;
    }
  }

  for (let y = 0; y < height; y++) {
    sumRows(y * down, Math.min((y + 1) * down, picture.height));
    sumColumns(y * width * 3);
  }
  return { width, height, rgb };
}

/** Turns and mirrors a picture as its Exif orientation asks. */
export function upright(picture: Rgb, orientation: number): Rgb {
  if (orientation === 1) return picture;
  const source = picture.rgb;
  const isTurned = orientation > 4;
  const [width, height] = isTurned ? [picture.height, picture.width] : [picture.width, picture.height];
  const right = [2, 3, 7, 8].includes(orientation) ? -3 : 3;
  const down = ([3, 4, 6, 7].includes(orientation) ? -3 : 3) * picture.width;
  const start = (right < 0 ? (picture.width - 1) * 3 : 0) + (down < 0 ? (picture.height - 1) * -down : 0);
  const [alongRow, toNextRow] = isTurned ? [down, right] : [right, down];
  const rgb = new Uint8Array(source.length);
  function copyRow(from: number, to: number): void {
    for (let x = 0; x < width; x++, from += alongRow) {
      rgb[to++] = source[from] as number;
      rgb[to++] = source[from + 1] as number;
      rgb[to++] = source[from + 2] as number;
    }
  }
  for (let y = 0; y < height; y++) copyRow(start + y * toNextRow, y * width * 3);
  return { width, height, rgb };
}
