// What a tap on a changed file shows: its picture, table or lines, and the way to open and share it.
import type { PlannedChange } from "@lyra/tool-schemas";
import type { VNode } from "preact";
import type { Input } from "../api.ts";
import { type Block, documentBlocks } from "../files/document-blocks.ts";
import { DocumentText } from "../files/document-text.tsx";
import { addressOf, kindOf } from "../files/paths.ts";
import { ShareButton } from "../files/share.tsx";
import { grouped, t } from "../text/translate.ts";
import { said } from "../text/words.ts";
import { Code } from "../ui/code.tsx";
import { Icon } from "../ui/icon.tsx";
import { type Loading, useApi, Waiting } from "../ui/loading.tsx";
import { Pictures } from "../ui/pictures.tsx";
import type { Stage } from "./changes.tsx";

const TABLE = /\.(csv|tsv)$/i;
const WORKBOOK = /\.(xls[xm]?|ods)$/i;

type Place = { at: Input<"changes/table"> };

/** The tools' own errors are written for a model. */
function Pending({ error }: Pick<Loading<unknown>, "error">): VNode {
  if (!error) return <Waiting />;
  return <small>{t(error.code === "not_found" ? "It is no longer here." : "This file cannot be shown here.")}</small>;
}

function Picture({ at }: Place): VNode {
  const { data, error } = useApi("files/picture", at, "once");
  if (!data) return <Pending error={error} />;
  return data.media.length > 0 ? (
    <Pictures media={data.media} />
  ) : (
    <small>{t("This file cannot be shown here.")}</small>
  );
}

function Table({ at }: Place): VNode {
  const { data, error } = useApi("changes/table", at, "once");
  if (!data) return <Pending error={error} />;
  const header = { cells: data.columns, number: 0 };
  const rows = data.rows.map((cells, index) => ({ cells, number: index + 1 }));
  return (
    <>
      <DocumentText blocks={[{ kind: "table", header, rows }]} />
      {data.total > rows.length && <small>{t("The first {} of {} rows", rows.length, grouped(data.total))}</small>}
    </>
  );
}

/** A workbook's only headings are those that its reader puts above each sheet, in English. */
const asSheetName = (block: Block): Block =>
  block.kind === "heading" ? { ...block, marks: "", text: block.text.replace(/^Sheet: /, "") } : block;

function Document({ at }: Place): VNode {
  const { data, error } = useApi("changes/document", at, "once");
  if (!data) return <Pending error={error} />;
  const { blocks } = documentBlocks(data.text);
  return (
    <>
      {kindOf(at.path) === "document" ? (
        <DocumentText blocks={WORKBOOK.test(at.path) ? blocks.map(asSheetName) : blocks} />
      ) : (
        <Code text={data.text} lead={20} />
      )}
      {data.isCut && <small>{t("This is only its start.")}</small>}
    </>
  );
}

export function ChangeDetails(props: { change: PlannedChange; stage: Stage; isThere: boolean }): VNode {
  const { change, stage, isThere } = props;
  const { path, real = path, source, diff, details } = change;
  const at = stage.is === "done" ? { path: real } : source ? { path: source } : { path: real, waiting: stage.waiting };
  const kind = kindOf(path);
  const hasText = kind === "document" || ((kind === "text" || kind === "markdown") && !diff && !details);
  const Content = kind === "picture" ? Picture : TABLE.test(path) ? Table : hasText && Document;
  const opens = isThere && stage.is === "done";
  return (
    <>
      {isThere && Content && (
        <div class="content">
          {stage.is === "done" && <small>{t("As it is now")}</small>}
          <Content at={at} />
        </div>
      )}
      {details && <Code text={said(details)} />}
      {diff && <Code diff text={diff} />}
      {opens && (
        <div class="actions">
          <a class="button quiet" href={addressOf(real)}>
            <Icon name="next" />
            {t("Open")}
          </a>
          <ShareButton path={real} look="quiet" />
        </div>
      )}
      {!opens && !Content && !diff && !details && <small class="content">{t("This file cannot be shown here.")}</small>}
    </>
  );
}
