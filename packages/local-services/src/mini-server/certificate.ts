import { X509Certificate } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { writeAtomicSync } from "@lyra/platform/atomic-write";

// The longest that Apple's systems accept.
const DAYS = 825;

/** The key and self-signed certificate kept in `folder`, as one PEM text. They are made when missing or expired. */
export async function certificateIn(folder: string): Promise<string> {
  const file = path.join(folder, "certificate.pem");
  const kept = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : undefined;
  if (kept && new X509Certificate(kept).validToDate > new Date()) return kept;

  const { generate } = (await import("selfsigned")).default;
  const made = await generate([{ name: "commonName", value: "Lyra mini server" }], {
    keyType: "ec",
    algorithm: "sha256",
    notAfterDate: new Date(Date.now() + DAYS * 86_400_000),
    extensions: [
      { name: "extKeyUsage", serverAuth: true },
      {
        name: "subjectAltName",
        altNames: [
          { type: 2, value: "localhost" },
          { type: 7, ip: "127.0.0.1" },
        ],
      },
    ],
  });
  const pem = `${made.cert}\n${made.private}`;
  writeAtomicSync(file, pem);
  return pem;
}
