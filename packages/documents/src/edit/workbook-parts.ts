// What a change of cells asks of a workbook's other parts. Each is touched only if Excel would otherwise be misled.
import path from "node:path/posix";
import { targetsOf } from "../read/package.ts";
import { child, childrenOf } from "../read/tree.ts";
import { partOf, type Workbook } from "../read/xlsx-workbook.ts";
import { relation } from "../write/office-zip.ts";
import { ARRAY_METADATA, stylesXml } from "../write/xlsx-cells.ts";
import type { NewPart } from "./rewrite-zip.ts";
import { attributeOf, elementPattern, inserted, PREFIX, prefixOf, withAttribute } from "./sheet-xml.ts";

const TYPES = "[Content_Types].xml";
const AFTER_CALCULATION =
  "oleSize|customWorkbookViews|pivotCaches|smartTagPr|smartTagTypes|webPublishing|fileRecoveryPr|webPublishObjects|extLst";

export class WorkbookParts {
  readonly changed = new Map<string, NewPart>();
  private readonly workbook: Workbook;
  private readonly relationsPart: string;
  private readonly addedStyles = new Map<string, number>();
  private metadata?: Promise<number | undefined>;

  constructor(workbook: Workbook) {
    this.workbook = workbook;
    this.relationsPart = path.join(path.dirname(workbook.main), "_rels", `${path.basename(workbook.main)}.rels`);
  }

  /** `change` gets and gives XML as Latin-1. */
  async edit(part: string, change: (xml: string) => string | Promise<string>): Promise<boolean> {
    const before = ((this.changed.get(part) as Buffer | undefined) ?? (await this.workbook.zip.bytes(part))).toString(
      "latin1",
    );
    const after = await change(before);
    if (after !== before) this.changed.set(part, Buffer.from(after, "latin1"));
    return after !== before;
  }

  private append(part: string, element: string): Promise<boolean> {
    return this.edit(part, (xml) =>
      xml.replace(/<\/([\w.-]+:)?\w+>\s*$/, (end, prefix = "") => inserted(element, prefix) + end),
    );
  }

  /** Sets a part, and lists it if the workbook does not have it. */
  private async add(part: string, kind: string, xml: string): Promise<void> {
    const { zip, relations, main } = this.workbook;
    this.changed.set(part, Buffer.from(xml));
    if (targetsOf(relations, kind).length === 0)
      await this.append(this.relationsPart, relation(`added-${kind}`, kind, path.relative(path.dirname(main), part)));
    const type = `application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml`;
    const isListed = (await zip.bytes(TYPES)).includes(type);
    if (!isListed) await this.append(TYPES, `<Override PartName="/${part}" ContentType="${type}"/>`);
  }

  /** Some programs export a workbook with no styles part, or an empty one. */
  private async ensureStyles(part: string): Promise<void> {
    const { zip, root, styles } = this.workbook;
    if (styles.length > 0 || this.changed.has(part) || root.attributes.conformance === "strict") return;
    if (!zip.has(part) || childrenOf(await zip.xml(part)).length === 0)
      await this.add(part, "styles", stylesXml(['numFmtId="0" fontId="0">']));
  }

  /** A style like `base` with one of Excel's own number formats, or nothing if the workbook's styles lack `base`. */
  async styleWithFormat(base: number, format: number): Promise<number | undefined> {
    const key = `${base} ${format}`;
    if (this.addedStyles.has(key)) return this.addedStyles.get(key);
    const part = partOf(this.workbook, "styles");
    await this.ensureStyles(part);
    const index = Math.max(this.workbook.styles.length, 1) + this.addedStyles.size;
    const withCopy = (xml: string): string =>
      xml.replace(elementPattern("cellXfs"), (whole, list: string, inner = "") => {
        const [, tag, content] = [...inner.matchAll(elementPattern("xf", "g"))][base] ?? [];
        if (!tag) return whole;
        const start = withAttribute(withAttribute(tag, "numFmtId", format), "applyNumberFormat", 1);
        const prefix = prefixOf(list);
        return `${withAttribute(list, "count", index + 1)}>${inner}${start}>${content ?? ""}</${prefix}xf></${prefix}cellXfs>`;
      });
    if (await this.edit(part, withCopy)) this.addedStyles.set(key, index);
    return this.addedStyles.get(key);
  }

  /** The `cm` of a dynamic array. With none to be had, the array keeps the size that it has now. */
  arrayMetadata(): Promise<number | undefined> {
    this.metadata ??= this.findOrAddMetadata();
    return this.metadata;
  }

  private async findOrAddMetadata(): Promise<number | undefined> {
    const { zip, relations, main } = this.workbook;
    const part = targetsOf(relations, "sheetMetadata")[0] ?? path.join(path.dirname(main), "metadata.xml");
    if (zip.has(part)) {
      const root = await zip.xml(part);
      const type =
        childrenOf(child(root, "metadataTypes")).findIndex(({ attributes }) => attributes.name === "XLDAPR") + 1;
      return (
        childrenOf(child(root, "cellMetadata")).findIndex((each) => Number(child(each, "rc")?.attributes.t) === type) +
          1 || undefined
      );
    }
    if (this.workbook.root.attributes.conformance === "strict") return undefined;
    await this.add(part, "sheetMetadata", ARRAY_METADATA);
    return 1;
  }

  /** Excel offers a repair if this list names a cell with no formula, and makes a missing list anew. */
  async dropCalculationOrder(): Promise<void> {
    const [part] = targetsOf(this.workbook.relations, "calcChain");
    if (!part) return;
    const without = (element: string, attribute: string) => (xml: string) =>
      xml.replace(elementPattern(element, "g"), (whole) =>
        /calcChain/.test(attributeOf(whole, attribute) ?? "") ? "" : whole,
      );
    this.changed.set(part, null);
    await this.edit(this.relationsPart, without("Relationship", "Type"));
    await this.edit(TYPES, without("Override", "ContentType"));
  }

  async calculateOnOpening(): Promise<void> {
    const settings = elementPattern("calcPr");
    const next = new RegExp(`<(${PREFIX})(?:${AFTER_CALCULATION})[\\s/>]|</(${PREFIX})workbook>`);
    await this.edit(this.workbook.main, (xml) =>
      settings.test(xml)
        ? xml.replace(settings, (_, tag) => `${withAttribute(tag, "fullCalcOnLoad", 1)}/>`)
        : xml.replace(next, (tag, first, last) => `<${first ?? last}calcPr fullCalcOnLoad="1"/>${tag}`),
    );
  }
}
