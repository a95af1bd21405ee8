import type { WriteAction } from "@lyra/tool-schemas";
import { hasOption, type OptionList, optionsIn, type ParsedArguments } from "../options.ts";
import type { ProgramRule } from "./rule.ts";

/** Words that a program writes to. */
export interface Targets {
  action: WriteAction;
  words: string[];
  /** A folder among them is changed itself, and nothing in it. */
  shallow?: boolean;
  /** What is copied or moved there. It keeps its name if the target is a folder. */
  sources?: string[];
  /** The `sources` do not stay where they were. */
  isMove?: boolean;
  /** The target is known to be a folder. */
  isFolder?: boolean;
}

/** A program whose arguments say what it changes. Each example changes `a`, and leaves `b` alone. */
export interface Writer extends ProgramRule {
  /** With any other option, or with none listed here, it may change more than its `targets`. */
  options?: OptionList;
  /** Options that take a value, where `options` is missing. */
  valued?: OptionList;
  targets(parsed: ParsedArguments): Targets[];
}

const each =
  (action: WriteAction, shallow?: boolean) =>
  ({ operands }: ParsedArguments): Targets[] => [{ action, words: operands, shallow }];

const valuesOf = (parsed: ParsedArguments, list: OptionList): string[] =>
  optionsIn(parsed, list).flatMap(({ value }) => value ?? []);

const outputOption =
  (list: OptionList) =>
  (parsed: ParsedArguments): Targets[] => [{ action: "overwrite", words: valuesOf(parsed, list), shallow: true }];

function copies(parsed: ParsedArguments): Targets[] {
  const [folder] = valuesOf(parsed, "-t --target-directory");
  const sources = folder ? parsed.operands : parsed.operands.slice(0, -1);
  const words = folder ? [folder] : parsed.operands.slice(-1);
  const action = hasOption(parsed, "-n --no-clobber") ? "create" : "overwrite";
  return [{ action, words, sources, isFolder: !!folder || sources.length > 1 }];
}

function moves(parsed: ParsedArguments): Targets[] {
  const targets = copies(parsed).map((one) => ({ ...one, isMove: true }));
  return [{ action: "move", words: targets[0]?.sources ?? [] }, ...targets];
}

function attributes(parsed: ParsedArguments): Targets[] {
  // As in `chmod -x a`, where the mode looks like an option.
  const words = parsed.operands.slice(hasOption(parsed, "-rwx") ? 0 : 1);
  return [{ action: "attributes", words, shallow: !hasOption(parsed, "-R --recursive") }];
}

function editsInPlace(parsed: ParsedArguments): Targets[] {
  const [inPlace] = optionsIn(parsed, "-i --in-place");
  const files = inPlace ? parsed.operands.slice(hasOption(parsed, "-ef --expression --file") ? 0 : 1) : [];
  const backups = inPlace?.value ? files.map((file) => file + inPlace.value) : [];
  return [{ action: "overwrite", words: [...files, ...backups], shallow: true }];
}

const compresses =
  (ending: string, always?: "decompress") =>
  (parsed: ParsedArguments): Targets[] => {
    const files = hasOption(parsed, "-c --stdout") ? [] : parsed.operands;
    const bare = (file: string): string => (file.endsWith(ending) ? file.slice(0, -ending.length) : file);
    const results =
      always || hasOption(parsed, "-d --decompress")
        ? files.map((file) => bare(file).replace(/\.t[gbx]z2?$/, ".tar"))
        : files.map((file) => file + ending);
    const originals = always || hasOption(parsed, "-d --decompress") ? files.map((file) => bare(file) + ending) : [];
    return [
      { action: "delete", words: hasOption(parsed, "-k --keep") ? [] : [...files, ...originals], shallow: true },
      { action: "overwrite", words: results, shallow: true },
    ].filter(({ words }) => words.length > 0) as Targets[];
  };

const COMPRESSING = "-123456789cdfkqv --stdout --decompress --force --keep --best --fast";

// biome-ignore format: one row a line reads as a table
export const WRITERS: Writer[] = [
  { programs: "rm unlink", options: "-dfiIrRv --force --recursive --dir --verbose", targets: each("delete"), examples: ["rm -f a", "cat b; unlink a"] },
  { programs: "shred", options: "-fuvxz -ns=", targets: each("delete", true), examples: ["shred -n 1 -u a"] },
  { programs: "rmdir", options: "-v --ignore-fail-on-non-empty", targets: each("delete", true), examples: ["rmdir a"] },
  { programs: "mkdir", options: "-pv -m= --parents --verbose --mode=", targets: ({ operands }) => [{ action: "create", words: operands, shallow: true, isFolder: true }], examples: ["mkdir -pm 700 a"] },
  { programs: "touch", options: "-acm -drt= --no-create --date= --reference=", targets: each("create", true), examples: ["touch -r b a"] },
  { programs: "chmod chown chgrp", options: "-cfhRvrwx --recursive --verbose", targets: attributes, examples: ["chmod -x a", "chown b a"] },
  { programs: "truncate", options: "-c -rs= --size=", targets: each("overwrite", true), examples: ["truncate -r b a"] },
  { programs: "tee sponge", options: "-aip --append", targets: (parsed) => each(hasOption(parsed, "-a --append") ? "append" : "overwrite", true)(parsed), examples: ["tee a < b"] },
  { programs: "cp", options: "-afinpPrRuv -t= --archive --force --recursive --no-clobber --preserve --update --verbose --target-directory=", targets: copies, examples: ["cp -p b a"] },
  { programs: "mv", options: "-finuv -t= --force --no-clobber --update --verbose --target-directory=", targets: moves, examples: ["mv a c", "mv c a"] },
  { programs: "sed", options: "-Enrsuz -i? -e= --in-place --expression= --regexp-extended", targets: editsInPlace, examples: ["sed -i s/b/c/ a", "sed -e s/x/y/ -i.bak a"] },
  { programs: "gzip", options: COMPRESSING, targets: compresses(".gz"), examples: ["gzip a", "gzip -k b; gzip -d a.gz"] },
  { programs: "gunzip", options: COMPRESSING, targets: compresses(".gz", "decompress"), examples: ["gunzip a.gz"] },
  { programs: "bzip2", options: COMPRESSING, targets: compresses(".bz2"), examples: ["bzip2 a"] },
  { programs: "bunzip2", options: COMPRESSING, targets: compresses(".bz2", "decompress"), examples: ["bunzip2 a.bz2"] },
  { programs: "xz", options: COMPRESSING, targets: compresses(".xz"), examples: ["xz -9 a"] },
  { programs: "unxz", options: COMPRESSING, targets: compresses(".xz", "decompress"), examples: ["unxz a.xz"] },
  { programs: "sort", options: "-bdfghiMnrRsuVz -kotS= --output=", targets: outputOption("-o --output"), examples: ["sort -u b -o a"] },
  { programs: "iconv", options: "-cs -fot= --output=", targets: outputOption("-o --output"), examples: ["iconv -f gbk -o a b"] },
  { programs: "dd", options: "", targets: ({ operands }) => [{ action: "overwrite", words: operands.flatMap((word) => /^of=(.*)/s.exec(word)?.[1] ?? []), shallow: true }], examples: ["dd if=b of=a"] },
  { programs: "curl", valued: "-o= --output=", targets: outputOption("-o --output"), examples: ["curl -sLo a example.org"] },
  { programs: "wget", valued: "-O= --output-document=", targets: outputOption("-O --output-document"), examples: ["wget -qO a example.org"] },
  { programs: "ln", targets: (parsed) => [{ action: hasOption(parsed, "-f --force") ? "delete" : "create", words: parsed.operands.slice(1).slice(-1), shallow: true }], examples: ["ln -s b a", "ln -f b a"] },
];

/** They are not understood, and may give a new file an old date, but leave whatever it came from where it is. */
export const NEVER_MOVE = "tar unzip 7z 7za 7zr unrar git npm pnpm yarn pip pip3 curl wget rsync scp cp install ln";
