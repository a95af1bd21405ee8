import { escapeLine, formatBytes } from "@lyra/platform";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api.ts";
import { t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";
import { List, Row } from "../ui/layout.tsx";
import { useApi } from "../ui/loading.tsx";
import { EncodingChoice } from "./encoding.tsx";
import { FileScreen, Shown } from "./file-screen.tsx";
import { changed } from "./last-change.tsx";
import { Pager } from "./pager.tsx";
import { addressOf, folderOf, iconOf, nameOf } from "./paths.ts";

export function Archive({ path }: { path: string }): VNode {
  const [page, setPage] = useState(0);
  const [encoding, setEncoding] = useState<string>();
  const listing = useApi("files/archive", { path, page, encoding }, "once");
  const { pages, more = false, entries = [] } = listing.data ?? {};
  const garbled = entries.some(({ name }) => name.includes("\uFFFD"));
  const chooser = <EncodingChoice of="names" value={encoding} onChange={setEncoding} />;

  async function unpack(): Promise<void> {
    const here = location.hash;
    const made = await call("files/unpack", { path, encoding });
    changed(t("Unpacked into {}", nameOf(made.path)), made);
    if (location.hash === here) location.assign(addressOf(`${made.path}/`));
  }

  const action = entries.length > 0 && (
    <Button look="primary" icon="box" label={t("Unpack")} disabled={garbled} onClick={unpack} />
  );
  return (
    <FileScreen
      path={path}
      from={listing}
      place={String(page)}
      pager={<Pager page={page} pages={pages} more={more} onChange={setPage} />}
      options={chooser}
      action={action}
    >
      {garbled && <p>{t("Some names cannot be read. Choose their encoding.")}</p>}
      {(garbled || encoding) && chooser}
      <Shown from={listing}>
        {({ total }) => (
          <>
            {!!total && <small>{t("Items: {}", total.toLocaleString())}</small>}
            <List empty={["box", t("It is empty.")]}>
              {entries.map(({ name, kind, size }, index) => (
                <Row
                  key={index}
                  icon={kind === "folder" ? "files" : iconOf(name)}
                  title={escapeLine(nameOf(name))}
                  detail={[escapeLine(folderOf(name)), size !== undefined && formatBytes(size)]
                    .filter(Boolean)
                    .join(" · ")}
                />
              ))}
            </List>
          </>
        )}
      </Shown>
    </FileScreen>
  );
}
