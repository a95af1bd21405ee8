import { escapeLine } from "@lyra/platform";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { conversation, href } from "../route.ts";
import { t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";
import { Empty, Screen } from "../ui/layout.tsx";
import { Loaded, type Loading } from "../ui/loading.tsx";
import { LastChange } from "./last-change.tsx";
import { Options } from "./options.tsx";
import { addressOf, folderOf, nameOf } from "./paths.ts";
import { canShare, download, ShareButton } from "./share.tsx";

interface FileScreenProps {
  path: string;
  /** The reading of the file, which tells whether it is still there. */
  from: Pick<Loading<unknown>, "error">;
  place?: string;
  children: ComponentChildren;
  pager?: ComponentChildren;
  /** Controls for this kind of file, in the options. */
  options?: ComponentChildren;
  /** The main thing to do with it. */
  action?: ComponentChildren;
}

/** What surrounds any open file. */
export function FileScreen({ path, from, place, children, pager, options, action: offered }: FileScreenProps): VNode {
  const [open, setOpen] = useState(false);
  // One in shared storage is opened from its card, and only looked at.
  const isShared = path.startsWith("/");
  const action = !isShared && offered;
  const back = isShared ? href("chat", conversation.value) : addressOf(folderOf(path));
  const dock = (
    <div class="stack grow tight">
      <LastChange />
      {pager}
      {from.error?.code !== "not_found" && (
        <div class="line spread">
          {action}
          <ShareButton path={path} look={action ? "bare" : undefined} />
          <Button
            look={action && canShare() ? "bare" : undefined}
            icon="download"
            label={t("Download")}
            onClick={() => download(path)}
          />
          {!isShared && (
            <Button look="bare" icon="more" label={t("Options for {}", nameOf(path))} onClick={() => setOpen(true)} />
          )}
        </div>
      )}
    </div>
  );
  return (
    <Screen title={escapeLine(nameOf(path))} back={back} place={place} dock={dock}>
      {folderOf(path) && <small>{escapeLine(folderOf(path))}</small>}
      {children}
      {open && (
        <Options
          path={path}
          onClose={() => setOpen(false)}
          onMoved={(to) => location.replace(to ? addressOf(to) : back)}
        >
          {options}
        </Options>
      )}
    </Screen>
  );
}

export function CannotShow(): VNode {
  return <Empty icon="file" text={t("This file cannot be shown here.")} />;
}

/** As `Loaded`, but the tools' advice to a model gives way to words for a person. */
export function Shown<Data>(props: { from: Loading<Data>; children(data: Data): ComponentChildren }): VNode {
  const code = props.from.error?.code;
  if (code === "not_found") return <Empty icon="file" text={t("It is no longer here.")} />;
  if (code === "too_large") return <Empty icon="file" text={t("It is too large to show. Ask Lyra about it.")} />;
  if (code === "not_text") return <CannotShow />;
  return <Loaded {...props} />;
}
