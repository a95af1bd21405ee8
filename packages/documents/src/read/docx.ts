import { spacer } from "@lyra/platform/markdown";
import { figures } from "./drawing.ts";
import { NOTE_KINDS, noteCounter, noteText } from "./notes.ts";
import { type Package, targetsOf } from "./package.ts";
import type { Parts, Reading } from "./part.ts";
import { childrenOf, type Element, streamXml } from "./tree.ts";
import { wordStyles } from "./word-styles.ts";
import { asideText, blocks, type Story } from "./word-text.ts";

export async function* readDocx(zip: Package, main: string, reading: Reading): Parts {
  const relations = await zip.relations(main);
  const partOf = (type: string): Promise<Element> => zip.xml(targetsOf(relations, type)[0]);
  const styles = wordStyles(await partOf("styles"), await partOf("numbering"));
  const note = noteCounter();
  async function storyOf(name: string): Promise<Story> {
    const own = await zip.relations(name);
    const drawn = await figures(zip, own);
    const address = (id: string): string | undefined => own.get(id)?.target;
    return {
      styles,
      fields: [],
      note,
      address,
      figure: (id) => drawn.get(id),
      picture: (id, description) => reading.picture({ load: () => zip.bytes(address(id)), description }),
    };
  }
  const spaced = spacer();

  const body = await storyOf(main);
  for await (const elements of streamXml(zip.chunks(main), (_, parent) => parent?.name === "body")) {
    for (const element of elements) {
      yield { text: blocks([element], body).map(spaced).join("") };
      // Export scripts put a whole page of HTML, or another document, here.
      const inserted = element.name === "altChunk" && relations.get(element.attributes.id ?? "")?.target;
      if (!inserted) continue;
      const parts = await Array.fromAsync(reading.inner(await zip.bytes(inserted)));
      yield { text: spaced(parts.map(({ text }) => text).join("")) };
    }
  }

  for (const kind of NOTE_KINDS) {
    for (const name of targetsOf(relations, `${kind}s`)) {
      const story = await storyOf(name);
      for (const each of childrenOf(await zip.xml(name), kind)) {
        const text = asideText(childrenOf(each), story);
        if (text) yield { text: spaced(noteText(note(kind, each.attributes.id), text, each.attributes.author)) };
      }
    }
  }

  // Each section has its own, mostly with the same words.
  const margins = new Set<string>();
  for (const [type, label] of Object.entries({ header: "Header", footer: "Footer" })) {
    for (const name of targetsOf(relations, type)) {
      const text = asideText(childrenOf(await zip.xml(name)), await storyOf(name));
      if (text) margins.add(`${label}: ${text}`);
    }
  }
  yield { text: [...margins].map(spaced).join("") };
}
