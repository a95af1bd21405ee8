import { clip, fold } from "@lyra/platform";
import { defineTool, joined, say, type Tool, type Words } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/phone";
import { digitsOf, isNumber, sameNumber } from "./numbers.ts";
import { privateRead, withinLimits } from "./plans.ts";
import type { Termux } from "./termux.ts";

const MOST_CONTACTS = 100;

interface Contact {
  name: string;
  number: string;
}

async function readContacts(termux: Termux, signal: AbortSignal, seconds: number): Promise<Contact[]> {
  const rows = await termux.list<Partial<Contact>>(["termux-contact-list"], { signal, seconds });
  return rows.map(({ name, number }) => ({ name: clip(name ?? "", 200), number: clip(number ?? "", 50) }));
}

/** A test for text that has each word of `query`, whatever its letter case and accents. */
export function hasWords(query: string): (text: string) => boolean {
  const plain = (text: string): string =>
    fold(text)
      .normalize("NFD")
      .replace(/[\u0300-\u036f]/g, "")
      .normalize();
  const words = plain(query).match(/\S+/g) ?? [];
  return (text) => {
    const searched = plain(text);
    return words.every((word) => searched.includes(word));
  };
}

/** A test for the person whom `query` names, by part of the name or of the number. */
export function isPerson(query: string): (person: Partial<Contact>) => boolean {
  const named = hasWords(query);
  if (!isNumber(query)) return ({ name = "", number = "" }) => named(`${name} ${number}`);
  return ({ number = "" }) => digitsOf(number).includes(digitsOf(query)) || sameNumber(number, query);
}

export function searchContacts(termux: Termux): Tool {
  return defineTool({ ...schemas.searchContacts, ...termux.needs("termux-contact-list") }, ({ query = "" }, context) =>
    privateRead(
      say`contacts`,
      async () => {
        const found = (await readContacts(termux, context.signal, 25)).filter(isPerson(query));
        found.sort((a, b) => a.name.localeCompare(b.name));
        const contacts = withinLimits(found, context, MOST_CONTACTS);
        const cut = contacts.length < found.length;
        return { total: found.length, contacts, ...(cut && { note: "Cut short. Give a narrower query." }) };
      },
      query && say` that match "${clip(query, 60)}"`,
    ),
  );
}

/** Who a number belongs to, for the person who is asked. The model is not told, since nobody approved that read. */
export async function recipient(termux: Termux, number: string, signal: AbortSignal): Promise<Words> {
  const contacts = await readContacts(termux, signal, 10).catch(() => signal.throwIfAborted());
  if (!contacts) return say`${number} (contacts could not be read)`;
  const exact = contacts.filter((contact) => digitsOf(contact.number) === digitsOf(number));
  // A near match shows its own number, since the difference may be another country.
  const names = exact.length
    ? [...new Set(exact.map(({ name }) => name))]
    : [
        ...new Map(
          contacts
            .filter((one) => sameNumber(one.number, number))
            .map((one) => [one.name + one.number, say`${one.name}, saved as ${one.number}`]),
        ).values(),
      ];
  return say`${number} (${names.length > 0 ? joined(names.slice(0, 3), "; ") : say`no contact found`})`;
}
