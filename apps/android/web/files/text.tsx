import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../text/translate.ts";
import { visible } from "../ui/code.tsx";
import { Button, Choice } from "../ui/controls.tsx";
import { Empty } from "../ui/layout.tsx";
import { useApi } from "../ui/loading.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Editor, edits } from "./editor.tsx";
import { EncodingChoice } from "./encoding.tsx";
import { FileScreen, Shown } from "./file-screen.tsx";
import { Pager } from "./pager.tsx";
import { kindOf } from "./paths.ts";

const REFRESH_MS = 3000;
const END = Number.MAX_SAFE_INTEGER;
const NEAR_END_PX = 40;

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
  const markdown = kindOf(path) === "markdown";
  const file = useApi("files/text", { path, page: view.page, encoding, markdown: markdown && !source }, REFRESH_MS);
  const [editing, setEditing] = useState(edits.has(path));
  if (editing)
    return <Editor path={path} encoding={encoding} onClose={() => file.reload().then(() => setEditing(false))} />;

  const { page = 0, pages = 1, editable } = file.data ?? {};
  const chooser = <EncodingChoice of="text" value={encoding} onChange={(encoding) => show({ encoding })} />;
  const needsEncoding = file.error?.field === "encoding";
  const turn = (to: number): void => show({ page: to === pages - 1 && to > page + 1 ? END : to });
  return (
    <FileScreen
      path={path}
      from={file}
      place={`${view.page} ${source}`}
      pager={<Pager page={page} pages={pages} more={page < pages - 1} onChange={turn} />}
      options={chooser}
      action={editable && <Button icon="edit" label={t("Edit")} onClick={() => setEditing(true)} />}
    >
      {(encoding || needsEncoding) && chooser}
      {markdown && file.data?.text && (
        <Choice
          label={t("Show as")}
          value={source ? "source" : "page"}
          onChange={(value) => show({ source: value === "source", page: 0 })}
          options={[
            ["page", t("Formatted")],
            ["source", t("Plain text")],
          ]}
        />
      )}
      {needsEncoding ? (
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
