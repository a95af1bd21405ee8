/** The longest side of a picture that goes to a model. */
export const PICTURE_SIDE = 1600;

/** The most bytes of a picture that is scaled for one. */
export const LARGEST_PICTURE = 50 << 20;

/** The size at which a model sees a PNG, such as a screenshot. */
export function fittedSize(width: number, height: number): { width: number; height: number } {
  const scale = Math.min(1, PICTURE_SIDE / Math.max(width, height));
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}
