import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../text/translate.ts";
import { visible } from "../ui/code.tsx";
import { Choice } from "../ui/controls.tsx";
import { Empty } from "../ui/layout.tsx";
import { useApi } from "../ui/loading.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Editor, edits } from "./editor.tsx";
import { FileScreen, Shown } from "./file-screen.tsx";
import { Pager } from "./pager.tsx";
import { kindOf } from "./paths.ts";

const REFRESH_MS = 3000;
const END = Number.MAX_SAFE_INTEGER;
const NEAR_END_PX = 40;
const ENCODINGS = [
  "UTF-8",
  "GB18030",
  "Big5",
  "Shift_JIS",
  "EUC-KR",
  "Windows-1252",
  "Windows-1251",
  "UTF-16LE",
  "UTF-16BE",
];

/** How each file was last looked at. */
const views = new Map<string, { page: number; encoding?: string; source?: boolean }>();

/** With `follow` it opens at its end, and stays there as it grows unless the reader has scrolled away. */
function Plain({ text, follow }: { text: string; follow: boolean }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const before = box.current?.closest(".page");
  const atEnd = !before || before.scrollHeight - before.scrollTop - before.clientHeight < NEAR_END_PX;
  useLayoutEffect(() => {
    // After the screen has put back its own place.
    if (follow && atEnd) requestAnimationFrame(() => box.current?.closest(".page")?.scrollTo(0, 1e9));
  }, [text]);
  return (
    <div ref={box} class="code">
      <pre>{visible(text)}</pre>
    </div>
  );
}

export function Text({ path }: { path: string }): VNode {
  const [view, setView] = useState(views.get(path) ?? { page: /\.log$/i.test(path) ? END : 0 });
  const show = (change: Partial<typeof view>): void => setView({ ...view, ...change });
  views.set(path, view);
  const { encoding, source } = view;
  const file = useApi("files/text", { path, page: view.page, encoding }, REFRESH_MS);
  const [editing, setEditing] = useState(edits.has(path));
  if (editing)
    return <Editor path={path} encoding={encoding} onClose={() => file.reload().then(() => setEditing(false))} />;

  const { page = 0, pages = 1, editable } = file.data ?? {};
  const markdown = kindOf(path) === "markdown";
  const chooser = (
    <label class="field">
      {t("Encoding")}
      <select value={encoding ?? ""} onChange={(event) => show({ encoding: event.currentTarget.value || undefined })}>
        <option value="">{t("Not chosen")}</option>
        {ENCODINGS.map((name) => (
          <option key={name} value={name.toLowerCase()}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
  const turn = (to: number): void => show({ page: to === pages - 1 && to > page + 1 ? END : to });
  return (
    <FileScreen
      path={path}
      place={`${view.page} ${source}`}
      pager={<Pager page={page} pages={pages} more={page < pages - 1} onChange={turn} />}
      options={chooser}
      onEdit={editable ? () => setEditing(true) : undefined}
    >
      {(encoding || file.error?.code === "not_text") && chooser}
      {markdown && file.data?.text && (
        <Choice
          label={t("Show as")}
          value={source ? "source" : "page"}
          onChange={(value) => show({ source: value === "source" })}
          options={[
            ["page", t("Formatted")],
            ["source", t("Plain text")],
          ]}
        />
      )}
      {file.error?.code === "not_text" ? (
        <Empty icon="file" text={t("If this is text, choose its encoding. Otherwise download it.")} />
      ) : (
        <Shown from={file}>
          {({ text }) => {
            if (!text) return <Empty icon="file" text={t("It is empty.")} />;
            return markdown && !source ? (
              <Markdown text={text} />
            ) : (
              <Plain key={page} text={text} follow={view.page === END} />
            );
          }}
        </Shown>
      )}
    </FileScreen>
  );
}
