import { escapeLine } from "@lyra/platform";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { t } from "../text/translate.ts";
import { Choice } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { Empty } from "../ui/layout.tsx";
import { useApi } from "../ui/loading.tsx";
import { documentBlocks, type OpenTable } from "./document-blocks.ts";
import { DocumentText } from "./document-text.tsx";
import { FileScreen, Shown } from "./file-screen.tsx";
import { Pager } from "./pager.tsx";

/** Where a part starts. */
type Start = { offset: number; open?: OpenTable };

const FIRST: Start = { offset: 0 };
const EMPTY_SHEET = "[This sheet has no filled cell.]";

function Sheets(props: { names: string[]; current: string; onChange(name: string): void }): VNode {
  const options = props.names.map((name): [string, string] => [name, escapeLine(name)]);
  return (
    <div class="sheet-names">
      <Choice label={t("Sheet")} value={props.current} options={options} onChange={props.onChange} />
    </div>
  );
}

export function Document({ path }: { path: string }): VNode {
  const [starts, setStarts] = useState([FIRST]);
  const [{ sheet, password }, choose] = useState<{ sheet?: string; password?: string }>({});
  const part = useApi("files/document", { path, offset: starts.at(-1)?.offset, sheet, password }, "once");
  const read = part.data && "text" in part.data ? part.data : undefined;
  // Until the next part has come, the one before it is still shown.
  const { blocks, open } = useMemo(
    () => documentBlocks(read?.text ?? "", starts.find(({ offset }) => offset === read?.offset)?.open),
    [read],
  );
  const isCurrent = read?.offset === starts.at(-1)?.offset && (!sheet || sheet === read?.sheet);
  const next = isCurrent && read?.next_offset ? [{ offset: read.next_offset, open }] : [];
  const turn = (page: number): void => setStarts([...starts, ...next].slice(0, page + 1));
  function chooseSheet(name: string): void {
    setStarts([FIRST]);
    choose({ sheet: name, password });
  }

  const { sheets = [], sheet: shownSheet } = read ?? {};
  const [first, ...afterFirst] = blocks;
  const title = shownSheet !== undefined && first?.kind === "heading" && read?.offset === 0 ? first.text : undefined;
  const body = (title ? afterFirst : blocks).filter((block) => block.kind !== "text" || block.text !== EMPTY_SHEET);
  return (
    <FileScreen
      path={path}
      from={part}
      place={`${shownSheet} ${read?.offset}`}
      pager={<Pager page={starts.length - 1} more={next.length > 0} onChange={turn} />}
    >
      <Shown from={part}>
        {() =>
          read ? (
            <>
              {sheets.length > 1 && (
                <Sheets names={sheets} current={sheet ?? shownSheet ?? ""} onChange={chooseSheet} />
              )}
              {title === `Sheet: ${shownSheet} (hidden)` && <small>{t("This sheet is hidden in the workbook.")}</small>}
              {shownSheet === undefined && <small>{t("This is its text. Download it to see its layout.")}</small>}
              {body.length > 0 ? (
                <DocumentText key={`${shownSheet} ${read.offset}`} blocks={body} isSheet={shownSheet !== undefined} />
              ) : (
                <Empty icon="file" text={t("It is empty.")} />
              )}
              {read.media.map(({ mime_type, data }, index) => (
                <img key={index} class="picture whole" src={`data:${mime_type};base64,${data}`} alt={t("Picture")} />
              ))}
            </>
          ) : (
            <Form<{ password: string }> action={t("Open")} onSubmit={choose}>
              <p role="status">{t(password ? "That password does not open it." : "It is locked with a password.")}</p>
              <Field name="password" kind="password" required label={t("Password")} />
            </Form>
          )
        }
      </Shown>
    </FileScreen>
  );
}
