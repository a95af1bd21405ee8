// What a tap on a changed file shows: its picture, table or lines, and the way to open and share it.
import { escapeLine } from "@lyra/platform";
import type { PlannedChange } from "@lyra/tool-schemas";
import type { VNode } from "preact";
import type { Input } from "../api.ts";
import { addressOf, kindOf } from "../files/paths.ts";
import { ShareButton } from "../files/share.tsx";
import { grouped, t } from "../text/translate.ts";
import { said } from "../text/words.ts";
import { Code } from "../ui/code.tsx";
import { Icon } from "../ui/icon.tsx";
import { type Loading, useApi, Waiting } from "../ui/loading.tsx";
import { Pictures } from "../ui/pictures.tsx";
import type { Stage } from "./changes.tsx";

const TABLE = /\.(csv|tsv|xls[xm]?|ods)$/i;

type Place = { at: Input<"changes/table"> };

/** The tools' own errors are written for a model. */
function Pending({ error }: Pick<Loading<unknown>, "error">): VNode {
  if (!error) return <Waiting />;
  return <small>{t(error.code === "not_found" ? "It is no longer here." : "This file cannot be shown here.")}</small>;
}

function Picture({ at }: Place): VNode {
  const { data, error } = useApi("changes/picture", at, "once");
  return data ? <Pictures media={data} /> : <Pending error={error} />;
}

function Table({ at }: Place): VNode {
  const { data, error } = useApi("changes/table", at, "once");
  if (!data) return <Pending error={error} />;
  const { columns, rows, total } = data;
  return (
    <div class="prose">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <div class="table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map((name) => (
                <th key={name}>{escapeLine(name)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={column}>{escapeLine(cell)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {total > rows.length && <small>{t("The first {} of {} rows", rows.length, grouped(total))}</small>}
    </div>
  );
}

function Document({ at }: Place): VNode {
  const { data, error } = useApi("changes/document", at, "once");
  if (!data) return <Pending error={error} />;
  return (
    <>
      <Code text={data.text} lead={20} />
      {data.isCut && <small>{t("This is only its start.")}</small>}
    </>
  );
}

export function ChangeDetails(props: { change: PlannedChange; stage: Stage; isThere: boolean }): VNode {
  const { change, stage, isThere } = props;
  const { path, real = path, source, diff, details } = change;
  const at = stage.is === "done" ? { path: real } : source ? { path: source } : { path: real, waiting: stage.waiting };
  const kind = kindOf(path);
  const hasText = kind !== "audio" && kind !== "video" && !diff && !details;
  const Content = kind === "picture" ? Picture : TABLE.test(path) ? Table : hasText && Document;
  // The Files screens show only the workspace.
  const opens = isThere && stage.is === "done" && !real.startsWith("/");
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
        <div class="line actions">
          <a class="button quiet" href={addressOf(path)}>
            <Icon name="next" />
            {t("Open")}
          </a>
          <ShareButton path={path} look="quiet" />
        </div>
      )}
      {!opens && !Content && !diff && !details && <small class="content">{t("This file cannot be shown here.")}</small>}
    </>
  );
}
