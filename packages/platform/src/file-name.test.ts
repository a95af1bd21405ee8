import { expect, test } from "vitest";
import { splitExtension } from "./file-name.ts";

test.each([
  ["site", ".tar.gz"],
  ["app-1.2", ".TAR.XZ"],
  ["dump", ".sql.zst"],
  ["log.2026", ".gz"],
  ["keys", ".tar.gz.gpg"],
  ["film", ".7z.001"],
  ["index", ".d.ts"],
  ["report.final", ".pdf"],
  ["a.b/README", ""],
  ["home/.bashrc", ""],
  [".env", ".gz"],
])("%s ends in '%s'", (stem, extension) => expect(splitExtension(stem + extension)).toEqual({ stem, extension }));
