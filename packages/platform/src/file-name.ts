const COMPRESSED = String.raw`(\.[a-z]{2,5})?\.(gz|bz2|xz|zst|lz|lz4|lzma|lzo|br|z)`;
const WRAPPED = String.raw`(${COMPRESSED}|\.[a-z]{2,5})\.(gpg|pgp|age|asc|sig|md5|sha1|sha256|sha512)`;
const IN_PARTS = String.raw`(${COMPRESSED}|\.(7z|zip|tar))\.\d{3}|\.part\d+\.rar`;
const SOURCE = String.raw`\.d\.[cm]?ts|\.(min|user)\.js|\.min\.css|\.(js|css)\.map`;
const EXTENSION = new RegExp(String.raw`(?<=[^/])(${WRAPPED}|${IN_PARTS}|${COMPRESSED}|${SOURCE}|\.[^./]*)$`, "i");

/** A name or path, split before its extension. One of several parts, such as `.tar.gz`, stays whole. */
export function splitExtension(name: string): { stem: string; extension: string } {
  const at = EXTENSION.exec(name)?.index ?? name.length;
  return { stem: name.slice(0, at), extension: name.slice(at) };
}
