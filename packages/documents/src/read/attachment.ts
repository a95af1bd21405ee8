import { fileKind } from "@lyra/platform/file-kind";
import { heading } from "@lyra/platform/markdown";
import { Refusal } from "../parser/protocol.ts";
import type { Parts, Reading } from "./part.ts";

/** A file inside a message or a PDF, under its name. */
export async function* readAttachment(name: string, bytes: Buffer, { inner, picture }: Reading): Parts {
  yield { text: `${heading(2, `Attachment: ${name}`)}\n\n` };
  try {
    if (fileKind(bytes) === "picture") yield { text: picture({ load: () => bytes }) };
    else for await (const { text, draw } of inner(bytes)) yield { text, draw };
  } catch (error) {
    yield { text: `[Not read: it ${error instanceof Refusal ? error.message : "is damaged."}]` };
  }
}
