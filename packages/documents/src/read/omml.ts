import { fraction, matrix, root, scripted } from "@lyra/platform/markdown";
import { child, childrenOf, type Element } from "./tree.ts";

/** An equation of Word or PowerPoint on one line. `runText` reads a run, which each program writes in its own way. */
export function ommlText(element: Element, runText: (run: Element) => string): string {
  const { name } = element;
  const all = (part?: string): string[] => childrenOf(element, part).map((each) => ommlText(each, runText));
  const one = (part: string): string => all(part).join("");
  const stated = (property: string, usual: string): string => {
    const found = child(element, `${name}Pr`, property);
    return found ? (found.attributes.val ?? "on") : usual;
  };
  const isOn = (property: string): boolean => /^(1|on|true)$/.test(stated(property, "off"));
  switch (name) {
    case "r":
    case "ins":
    case "del":
      return runText(element);
    case "f":
      return fraction(one("num"), one("den"), stated("type", "") === "noBar" ? " atop " : "/");
    case "rad":
      return root(one("e"), isOn("degHide") ? "" : one("deg"));
    case "sSub":
    case "sSup":
    case "sSubSup":
      return scripted(one("e"), one("sub"), one("sup"));
    case "sPre":
      return scripted("", one("sub"), one("sup")) + one("e");
    case "limLow":
      return scripted(one("e"), one("lim"));
    case "limUpp":
      return scripted(one("e"), "", one("lim"));
    case "nary":
      return `${scripted(stated("chr", "∫"), one("sub"), one("sup"))}(${one("e")})`;
    case "d":
      return stated("begChr", "(") + all("e").join(stated("sepChr", "|")) + stated("endChr", ")");
    case "func":
      return one("fName") + (child(element, "e", "d") ? one("e") : `(${one("e")})`);
    case "acc":
      return scripted(one("e")) + stated("chr", "\u0302");
    case "bar":
      return `${stated("pos", "") === "top" ? "overline" : "underline"}(${one("e")})`;
    case "borderBox":
      return ["strikeH", "strikeBLTR", "strikeTLBR"].some(isOn) ? `~~${one("e")}~~` : one("e");
    case "phant":
      return /^(0|off|false)$/.test(stated("show", "on")) ? "" : one("e");
    case "m":
      return matrix(all("mr"));
    case "mr":
      return all("e").join(", ");
    case "eqArr":
      return all("e").join("; ");
    case "oMathPara":
      return all("oMath").join("\n");
    default:
      return name.endsWith("Pr") ? "" : all().join("");
  }
}
