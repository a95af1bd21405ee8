/** In points, with y running up the page. */
export interface Box {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** What lays text level that runs right, up, left or down. */
export const LEVELLING: Matrix[] = [IDENTITY, [0, -1, 1, 0, 0, 0], [-1, 0, 0, -1, 0, 0], [0, 1, -1, 0, 0, 0]];

export const widthOf = ({ left, right }: Pick<Box, "left" | "right">): number => right - left;
export const heightOf = ({ bottom, top }: Box): number => top - bottom;
export const areaOf = (box: Box): number => widthOf(box) * heightOf(box);

export const holds = ({ left, bottom, right, top }: Box, x: number, y: number): boolean =>
  x >= left && x <= right && y >= bottom && y <= top;

export const boxBetween = (x1: number, y1: number, x2: number, y2: number): Box => ({
  left: Math.min(x1, x2),
  bottom: Math.min(y1, y2),
  right: Math.max(x1, x2),
  top: Math.max(y1, y2),
});

export const union = (one: Box, other: Box): Box => ({
  left: Math.min(one.left, other.left),
  bottom: Math.min(one.bottom, other.bottom),
  right: Math.max(one.right, other.right),
  top: Math.max(one.top, other.top),
});

/** The first transformation, then the second. */
export const multiply = ([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix => [
  a * g + b * i,
  a * h + b * j,
  c * g + d * i,
  c * h + d * j,
  e * g + f * i + k,
  e * h + f * j + l,
];

export function transform(box: Box, matrix: Matrix): Box {
  if (matrix === IDENTITY) return box;
  const [a, b, c, d, e, f] = matrix;
  const diagonal = (y1: number, y2: number): Box =>
    boxBetween(
      a * box.left + c * y1 + e,
      b * box.left + d * y1 + f,
      a * box.right + c * y2 + e,
      b * box.right + d * y2 + f,
    );
  return union(diagonal(box.bottom, box.top), diagonal(box.top, box.bottom));
}

/** From four numbers in the order of PDFium's `FS_RECTF`, or of its bounds: either way, two opposite corners. */
export const boxFrom = (values: Float32Array): Box =>
  boxBetween(values[0] as number, values[1] as number, values[2] as number, values[3] as number);
