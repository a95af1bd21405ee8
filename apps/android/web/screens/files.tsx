import { escapeLine, formatBytes } from "@lyra/tool-schemas/internal";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { request } from "../api.ts";
import { href } from "../route.ts";
import { t } from "../text/translate.ts";
import { Code } from "../ui/code.tsx";
import { Problem } from "../ui/controls.tsx";
import { Empty, List, Row, Screen } from "../ui/layout.tsx";
import { Loaded, useApi, Waiting } from "../ui/loading.tsx";

// Not SVG, which can hold a script, and is shown as text.
const PICTURE = /\.(png|jpe?g|gif|webp|avif|bmp)$/i;

function Picture({ path }: { path: string }): VNode {
  const [state, setState] = useState<{ url?: string; error?: string }>({});
  useEffect(() => {
    const url = request(`picture?path=${encodeURIComponent(path)}`).then(async (response) =>
      URL.createObjectURL(await response.blob()),
    );
    url.then(
      (url) => setState({ url }),
      (error) => setState({ error: error.message }),
    );
    return () => void url.then(URL.revokeObjectURL, () => {});
  }, [path]);
  if (state.error) return <Problem text={state.error} />;
  if (!state.url) return <Waiting />;
  return (
    <img
      class="picture whole"
      src={state.url}
      alt={path}
      onError={() => setState({ error: t("This file cannot be shown here.") })}
    />
  );
}

function Text({ path }: { path: string }): VNode {
  const file = useApi("files/read", { path });
  if (file.error?.code === "not_text") return <Empty icon="file" text={t("This file cannot be shown here.")} />;
  if (file.error?.code === "too_large")
    return <Empty icon="file" text={t("It is too large to show. Ask Lyra about it.")} />;
  return (
    <Loaded from={file}>
      {(text) => (text ? <Code text={text} /> : <Empty icon="file" text={t("It is empty.")} />)}
    </Loaded>
  );
}

/** A folder's address ends in a slash, and so in an empty part. */
function Folder({ parts }: { parts: string[] }): VNode {
  const folder = useApi("files/list", { path: [".", ...parts].join("/") });
  // A link is not known to lead to a file until it has been tried as a folder.
  if (folder.error && parts.length > 0) return <File path={parts.join("/")} />;
  return (
    <Loaded from={folder}>
      {({ entries, note }) => (
        <>
          <List empty={["files", t("It is empty.")]}>
            {entries
              .toSorted((a, b) => Number(a.kind === "file") - Number(b.kind === "file"))
              .map(({ name, kind, size }) => (
                <Row
                  key={name}
                  open={href("files", ...parts, name, ...(kind === "file" ? [] : [""]))}
                  icon={kind === "folder" ? "files" : PICTURE.test(name) ? "picture" : "file"}
                  title={escapeLine(name)}
                  detail={size !== undefined && formatBytes(size)}
                />
              ))}
          </List>
          {note && <small>{t("Only the first {} are shown. Ask Lyra to find the others.", entries.length)}</small>}
        </>
      )}
    </Loaded>
  );
}

const File = ({ path }: { path: string }): VNode =>
  PICTURE.test(path) ? <Picture path={path} /> : <Text path={path} />;

export function Files({ path }: { path: string[] }): VNode {
  const parts = path.filter(Boolean);
  const key = parts.join("/");
  const back = parts.length > 0 ? href("files", ...parts.slice(0, -1), "") : undefined;
  return (
    <Screen title={escapeLine(parts.at(-1) ?? t("Files"))} back={back}>
      {parts.length > 1 && <small>{escapeLine(parts.slice(0, -1).join(" / "))}</small>}
      {path.at(-1) ? <File key={key} path={key} /> : <Folder key={key} parts={parts} />}
    </Screen>
  );
}
