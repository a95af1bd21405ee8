// An equation on one line, as one would type it: (a+b)/2, x², √(x), ∑_(i=1)^(n).
import { shifted } from "./marks.ts";

const grouped = (text: string): string => (/^([\d.]+|\p{L}|\([^()]*\))$/u.test(text) ? text : `(${text})`);

/** Its own brackets keep 2 and ½ from reading as 21/2. */
export const fraction = (above: string, below: string, bar = "/"): string =>
  `(${grouped(above)}${bar}${grouped(below)})`;

export const root = (base: string, degree = ""): string =>
  `${degree && `root${shifted(degree, "lowered")}`}${degree ? "" : "√"}(${base})`;

export function scripted(base: string, below = "", above = ""): string {
  const isWhole = /^([\p{L}\d.]*|.|[([{|][^()[\]]*[)\]}|])$/u.test(base);
  return (isWhole ? base : `(${base})`) + shifted(below, "lowered") + shifted(above, "raised");
}

export const matrix = (rows: string[]): string => `[${rows.join("; ")}]`;

/** One element of MathML, from the text of its children. */
export function mathml(name: string, attributes: Record<string, string>, parts: string[]): string {
  const [first = "", second = "", third = ""] = parts;
  const all = parts.join("");
  switch (name) {
    case "mfrac":
      return fraction(first, second, Number.parseFloat(attributes.linethickness ?? "") === 0 ? " atop " : "/");
    case "msqrt":
      return root(all);
    case "mroot":
      return root(first, second);
    case "msup":
    case "mover":
      return scripted(first, "", second);
    case "msub":
    case "munder":
    case "msubsup":
    case "munderover":
      return scripted(first, second, third);
    case "mmultiscripts": {
      // Each pair is a lowered and a raised script. Those after `mprescripts` come before the base.
      const [after = [], before = []] = parts
        .slice(1)
        .join("\n")
        .split(/\n?\0\n?/)
        .map((side) => side.split("\n"));
      const scripts = (side: string[]): string =>
        side.map((text, at) => shifted(text, at % 2 ? "raised" : "lowered")).join("");
      return scripts(before) + first + scripts(after);
    }
    case "mprescripts":
      return "\0";
    case "mfenced":
      return (
        (attributes.open ?? "(") +
        parts.join(attributes.separators?.trim().charAt(0) ?? ",") +
        (attributes.close ?? ")")
      );
    case "menclose":
      return /strike/.test(attributes.notation ?? "") ? `~~${all}~~` : `${attributes.notation ?? "longdiv"}(${all})`;
    case "mtable":
      return matrix(parts);
    case "mtr":
    case "mlabeledtr":
      return parts.join(", ");
    case "semantics":
    case "maction":
      return first;
    case "mphantom":
    case "mspace":
      return " ";
    default:
      return name === "math" ? all.replaceAll("\0", "") : all;
  }
}
