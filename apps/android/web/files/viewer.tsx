import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../text/translate.ts";
import { useApi, Waiting } from "../ui/loading.tsx";
import { Archive } from "./archive.tsx";
import { Document } from "./document.tsx";
import { CannotShow, FileScreen, Shown } from "./file-screen.tsx";
import { kindOf } from "./paths.ts";
import { Text } from "./text.tsx";

/** A picture that the browser cannot decode, such as a HEIC, as Lyra would show it to a model. */
function Converted({ path }: { path: string }): VNode {
  const { data, error } = useApi("files/picture", { path }, "once");
  if (!data) return error ? <CannotShow /> : <Waiting />;
  return (
    <>
      {data.media.length === 0 && <CannotShow />}
      {data.lacksDecoder && (
        <p>
          {t("To see such pictures here, run this in Termux:")} <code>pkg install libheif-progs</code>
        </p>
      )}
      {data.media.map(({ mime_type, data }, index) => (
        <img key={index} class="picture whole" src={`data:${mime_type};base64,${data}`} alt={path} />
      ))}
    </>
  );
}

/** The browser streams it, so its size does not matter. */
function Media({ path }: { path: string }): VNode {
  const link = useApi("files/link", { path }, "once");
  const [failed, setFailed] = useState(false);
  const kind = kindOf(path);
  const onError = (): void => setFailed(true);
  const Player = kind === "audio" ? "audio" : "video";
  return (
    <FileScreen path={path} from={link}>
      <Shown from={link}>
        {({ url }) => {
          if (failed) return kind === "picture" ? <Converted path={path} /> : <CannotShow />;
          if (kind === "picture") return <img class="picture whole" src={url} alt={path} onError={onError} />;
          return <Player class="player" src={url} controls preload="metadata" aria-label={path} onError={onError} />;
        }}
      </Shown>
    </FileScreen>
  );
}

const VIEWERS = {
  document: Document,
  archive: Archive,
  text: Text,
  markdown: Text,
  picture: Media,
  audio: Media,
  video: Media,
};

export function Viewer({ path }: { path: string }): VNode {
  const View = VIEWERS[kindOf(path)];
  return <View path={path} />;
}
