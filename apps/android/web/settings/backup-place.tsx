import { escapeLine, formatBytes } from "@lyra/platform";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t, when } from "../text/translate.ts";
import { Button, Choice } from "../ui/controls.tsx";
import { List, Row } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { Sheet } from "../ui/sheet.tsx";

/** This device, as `""`, or a WebDAV account. With no such account there is nothing to choose. */
export function PlaceChoice({ value, onChange }: { value: string; onChange(account: string): void }): VNode | null {
  const accounts = useApi("accounts/list", {}).data ?? [];
  const servers = accounts.filter(({ url }) => url.startsWith("dav")).map(({ id }): [string, string] => [id, id]);
  if (servers.length === 0 && !value) return null;
  return <Choice label={t("Place")} value={value} onChange={onChange} options={[["", t("This device")], ...servers]} />;
}

function Listing({
  account,
  path,
  go,
  onPick,
}: {
  account: string;
  path: string[];
  go(path: string[]): void;
  onPick(file: string): void;
}): VNode {
  const listing = useApi("backup/browse", { account, folder: path.join("/") || "." }, "once");
  return (
    <Loaded from={listing}>
      {({ folders, files, cut }) => (
        <>
          <List empty={["box", t("There is no backup in this folder.")]}>
            {[
              ...files.map(({ name, size = 0, modified }) => (
                <Row
                  key={name}
                  icon="box"
                  title={escapeLine(name)}
                  detail={[modified && when(modified), formatBytes(size)].filter(Boolean).join(" · ")}
                  open={() => onPick([...path, name].join("/"))}
                />
              )),
              ...folders.map((name) => (
                <Row key={name} icon="files" title={escapeLine(name)} open={() => go([...path, name])} />
              )),
            ]}
          </List>
          {cut && <small>{t("Not all of this folder is shown. A path can be typed too.")}</small>}
        </>
      )}
    </Loaded>
  );
}

/** Browses a WebDAV account for a backup. */
export function RemotePicker({
  account,
  onPick,
  onClose,
}: {
  account: string;
  onPick(file: string): void;
  onClose(): void;
}): VNode {
  const [path, go] = useState<string[]>([]);
  const up = path.length > 0 && <Button icon="back" label={t("Back")} onClick={() => go(path.slice(0, -1))} />;
  return (
    <Sheet title={escapeLine([account, ...path].join("/"))} onClose={onClose} footer={up}>
      <Listing key={path.join("/")} account={account} path={path} go={go} onPick={onPick} />
    </Sheet>
  );
}
