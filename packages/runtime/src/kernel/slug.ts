/** A short id from a name, which can be a folder's name too. */
export function slug(name: string): string {
  const words = name
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ["unnamed"];
  return [...words.join("-")].slice(0, 60).join("");
}

/** The same, numbered if it is taken. */
export function freeSlug(name: string, taken: (id: string) => boolean): string {
  let id = slug(name);
  for (let number = 2; taken(id); number++) id = `${slug(name)}-${number}`;
  return id;
}
