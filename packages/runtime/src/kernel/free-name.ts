/** The first of `name`, `name-2`, `name-3` and so on that is `free`. */
export function freeName(name: string, free: (name: string) => boolean): string {
  for (let count = 1; ; count++) {
    const candidate = count === 1 ? name : `${name}-${count}`;
    if (free(candidate)) return candidate;
  }
}
