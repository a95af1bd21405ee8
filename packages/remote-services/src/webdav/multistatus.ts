// The WebDAV client's own parser keeps only the first `propstat` of each response, and none of the statuses.
import { XMLParser } from "fast-xml-parser";

export interface Resource {
  href: string;
  /** 200 if any of its properties was found, and otherwise what the server said of it. */
  status: number;
  props: {
    resourcetype?: { collection?: unknown };
    getcontentlength?: string;
    getlastmodified?: string;
    getetag?: unknown;
  };
}

interface Response {
  href?: string[];
  status?: string;
  propstat?: { prop?: Resource["props"]; status?: string }[];
}

const parser = new XMLParser({
  removeNSPrefix: true,
  parseTagValue: false,
  htmlEntities: true,
  // Otherwise the path of each element is spelt out, which nothing here reads.
  jPath: false,
  isArray: (name) => ["response", "propstat", "href"].includes(name),
});

/** Some servers leave the status out where all is well. */
const codeIn = (line?: string): number => Number(/\b\d{3}\b/.exec(line ?? "")?.[0] ?? 200);

function bodyOf(xml: string): { multistatus?: { response?: Response[] } } {
  try {
    return parser.parse(xml);
  } catch {
    return {};
  }
}

/** The body of a 207, or nothing if it is not one. */
export function parseMultistatus(xml: string): Resource[] | undefined {
  const { multistatus } = bodyOf(xml);
  if (multistatus === undefined) return undefined;
  const responses = multistatus.response ?? [];
  if (responses.some(({ href: [href = ""] = [] }) => typeof href !== "string")) return undefined;
  return responses.map(({ href: [href = ""] = [], status, propstat = [] }) => {
    const found = propstat.filter((group) => codeIn(group.status) < 300);
    const codes = [codeIn(status), ...(found.length ? [] : propstat.map((group) => codeIn(group.status)))];
    return {
      href,
      status: codes.find((code) => code >= 300) ?? (found.length || status ? 200 : 404),
      props: Object.assign({}, ...found.map(({ prop }) => prop)),
    };
  });
}
