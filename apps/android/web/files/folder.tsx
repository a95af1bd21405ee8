import { escapeLine, formatBytes } from "@lyra/platform";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Output } from "../api.ts";
import { stored } from "../stored.ts";
import { t, when } from "../text/translate.ts";
import { Button, Choice } from "../ui/controls.tsx";
import { Empty, List, Row, Screen } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { Search } from "../ui/search.tsx";
import { Add, Sending } from "./add.tsx";
import { Unsaved } from "./editor.tsx";
import { ByContent, ByName } from "./found.tsx";
import { LastChange } from "./last-change.tsx";
import { Options } from "./options.tsx";
import { Pager } from "./pager.tsx";
import { addressOf, folderOf, iconOf, nameOf } from "./paths.ts";
import { Viewer } from "./viewer.tsx";

// Other apps change the workspace too, and tell nobody.
const REFRESH_MS = 4000;

const START = { page: 0, query: "", within: "names" as "names" | "contents" };
/** Where the person was in each folder. */
const views = signal<Record<string, typeof START>>({});
const sort = stored<"name" | "modified" | "size">("files.sort", "name");

export function Folder({ folder }: { folder: string }): VNode {
  const path = `./${folder}`;
  const view = views.value[path] ?? START;
  const show = (change: Partial<typeof START>): unknown =>
    (views.value = { ...views.value, [path]: { ...(views.value[path] ?? START), ...change } });
  // A large folder is too costly to read so often, and is read whenever the other lists are.
  const [large, setLarge] = useState(view.page > 0);
  const part = { path, sort: sort.value, page: view.page };
  const listing = useApi("files/list", part, large ? undefined : REFRESH_MS);
  const { page = view.page, pages = 1 } = listing.data ?? {};
  if (pages > 1 && !large) setLarge(true);
  const [chosen, setChosen] = useState<string>();
  const [adding, setAdding] = useState(false);
  const query = view.query.trim();
  // A link is not known to lead to a file until it has been tried as a folder.
  if (folder && listing.error?.code === "invalid_path") return <Viewer path={folder.slice(0, -1)} />;

  function row({ name, kind, size, modified }: Output<"files/list">["entries"][number]): VNode {
    const own = folder + name + (kind === "file" ? "" : "/");
    const detail = [modified && when(modified), size !== undefined && formatBytes(size)].filter(Boolean).join(" · ");
    return (
      <Row key={name} open={addressOf(own)} icon={iconOf(own)} title={escapeLine(name)} detail={detail}>
        <Button look="bare" icon="more" label={t("Options for {}", name)} onClick={() => setChosen(own)} />
      </Row>
    );
  }

  const dock = (
    <div class="stack grow tight">
      <Sending />
      <LastChange />
      {!query && <Pager page={page} pages={pages} more={page < pages - 1} onChange={(page) => show({ page })} />}
      <div class="line">
        <Search value={view.query} onChange={(query) => show({ query })} />
        <Button look="bare primary" icon="add" label={t("Add")} onClick={() => setAdding(true)} />
      </div>
    </div>
  );
  const Found = view.within === "names" ? ByName : ByContent;
  return (
    <Screen
      title={escapeLine(nameOf(folder)) || t("Files")}
      back={folder ? addressOf(folderOf(folder)) : undefined}
      place={JSON.stringify([view, sort.value])}
      dock={dock}
    >
      {folderOf(folder) && <small>{escapeLine(folderOf(folder))}</small>}
      <Unsaved />
      {query ? (
        <>
          <Choice
            label={t("Search in")}
            value={view.within}
            onChange={(within) => show({ within })}
            options={[
              ["names", t("Names")],
              ["contents", t("Contents")],
            ]}
          />
          <Found key={query} path={path} query={query} />
        </>
      ) : listing.error?.code === "not_found" ? (
        <Empty icon="files" text={t("It is no longer here.")} />
      ) : (
        <Loaded from={listing}>
          {({ entries, total }) => (
            <>
              {total > 1 && (
                <Choice
                  label={t("Sort by")}
                  value={sort.value}
                  onChange={(value) => {
                    sort.value = value;
                    show({ page: 0 });
                  }}
                  options={[
                    ["name", t("Name")],
                    ["modified", t("Newest")],
                    ["size", t("Largest")],
                  ]}
                />
              )}
              {total > 1 && <small>{t("Items: {}", total.toLocaleString())}</small>}
              <List empty={["files", t("It is empty.")]}>{entries.map(row)}</List>
            </>
          )}
        </Loaded>
      )}
      {chosen && <Options path={chosen} onClose={() => setChosen(undefined)} onMoved={() => listing.reload()} />}
      {adding && <Add folder={folder} onClose={() => setAdding(false)} />}
    </Screen>
  );
}
