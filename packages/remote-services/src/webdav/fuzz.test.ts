import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseMultistatus } from "./multistatus.ts";

const NAMES = ["response", "href", "propstat", "prop", "status", "resourcetype", "getcontentlength", "__proto__"];

test("any body gives resources whose fields are text, or nothing", async () => {
  const { nodes } = fc.letrec<{ nodes: string }>((tie) => {
    const name = fc.constantFrom(...NAMES);
    const element = fc.tuple(name, tie("nodes")).map(([tag, inner]) => `<d:${tag}>${inner}</d:${tag}>`);
    const text = fc.constantFrom("", "/a", "HTTP/1.1 404 Gone", "&#x41;", "<![CDATA[", "<!--", "<a b='", "</");
    const several = fc.array(element, { maxLength: 2 }).map((all) => all.join(""));
    return { nodes: fc.oneof({ maxDepth: 4 }, text, several, several) };
  });
  const property = fc.property(nodes, nodes, (one, props) => {
    const first = `<response>${one}</response>`;
    const second = `<response><href>/b</href><propstat><prop>${props}</prop></propstat></response>`;
    for (const { href, status } of parseMultistatus(`<multistatus>${first}${second}</multistatus>`) ?? [])
      expect([typeof href, typeof status]).toEqual(["string", "number"]);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
