import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../text/translate.ts";
import { Field, Form } from "../ui/form.tsx";
import { Empty } from "../ui/layout.tsx";
import { useApi } from "../ui/loading.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { FileScreen, Shown } from "./file-screen.tsx";
import { Pager } from "./pager.tsx";
import { kindOf } from "./paths.ts";
import { Text } from "./text.tsx";

/** The browser streams it, so its size does not matter. */
function Media({ path }: { path: string }): VNode {
  const link = useApi("files/link", { path }, "once");
  const [failed, setFailed] = useState(false);
  const [kind, onError] = [kindOf(path), () => setFailed(true)];
  const Player = kind === "audio" ? "audio" : "video";
  return (
    <FileScreen path={path}>
      <Shown from={link}>
        {({ url }) => {
          if (failed) return <Empty icon="file" text={t("This file cannot be shown here.")} />;
          if (kind === "picture") return <img class="picture whole" src={url} alt={path} onError={onError} />;
          return <Player class="player" src={url} controls preload="metadata" aria-label={path} onError={onError} />;
        }}
      </Shown>
    </FileScreen>
  );
}

function Document({ path }: { path: string }): VNode {
  const [offsets, setOffsets] = useState([0]);
  const [{ sheet, password }, choose] = useState<{ sheet?: string; password?: string }>({});
  const part = useApi("files/document", { path, offset: offsets.at(-1), sheet, password }, "once");
  const next = part.data && "text" in part.data ? part.data.next_offset : undefined;
  const turn = (page: number): void => setOffsets([...new Set([...offsets, next ?? 0])].slice(0, page + 1));
  return (
    <FileScreen
      path={path}
      place={`${sheet} ${offsets.length}`}
      pager={<Pager page={offsets.length - 1} more={!!next} onChange={turn} />}
    >
      <Shown from={part}>
        {(read) =>
          "text" in read ? (
            <>
              {read.sheets && read.sheets.length > 1 && (
                <label class="field">
                  {t("Sheet")}
                  <select
                    value={sheet ?? ""}
                    onChange={({ currentTarget }) => {
                      setOffsets([0]);
                      choose({ sheet: currentTarget.value || undefined });
                    }}
                  >
                    <option value="">{t("All")}</option>
                    {read.sheets.map((name) => (
                      <option key={name}>{name}</option>
                    ))}
                  </select>
                </label>
              )}
              <small>{t("This is its text. Download it to see its layout.")}</small>
              <Markdown text={read.text} />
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

export function Viewer({ path }: { path: string }): VNode {
  const kind = kindOf(path);
  if (kind === "document") return <Document path={path} />;
  return kind === "text" || kind === "markdown" ? <Text path={path} /> : <Media path={path} />;
}
