/** A base URL without what a person may type either way: a last slash, spaces, the host's letter case or usual port. */
export const canonicalAddress = (baseUrl: string): string =>
  (URL.parse(baseUrl)?.href ?? baseUrl).replace(/\/+(?=$|\?)/, "");

export const sameAddress = (one: string, other: string): boolean => canonicalAddress(one) === canonicalAddress(other);
