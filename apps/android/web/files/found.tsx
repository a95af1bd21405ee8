import { clip, escapeLine } from "@lyra/platform";
import type { ComponentChildren, VNode } from "preact";
import { t } from "../text/translate.ts";
import { List, Row } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { addressOf, folderOf, iconOf, nameOf } from "./paths.ts";

type Query = { path: string; query: string };

const row = (path: string, detail: string, key = path): VNode => (
  <Row key={key} open={addressOf(path)} icon={iconOf(path)} title={escapeLine(nameOf(path))} detail={detail} />
);

export function ByName(query: Query): VNode {
  return (
    <Loaded from={useApi("files/find", query, "once")}>
      {({ matches, note }) => (
        <>
          <List empty={["files", t("Nothing matches.")]}>
            {matches.map((path) => row(path, escapeLine(folderOf(path))))}
          </List>
          {note && <small>{t("There may be more. Add a word, or search in a folder.")}</small>}
        </>
      )}
    </Loaded>
  );
}

/** The part of a passage around the first word sought. */
function excerpt(text: string, query: string): string {
  const flat = text.replace(/\s+/g, " ");
  const start = Math.max(flat.toLowerCase().indexOf(query.trim().toLowerCase().split(/\s/)[0] ?? "") - 30, 0);
  return escapeLine((start ? "…" : "") + clip(flat.slice(start), 140));
}

export function ByContent(query: Query): ComponentChildren {
  return (
    <Loaded from={useApi("files/search", query, "once")}>
      {({ results, files, unread = [], more_unread = 0 }) => {
        const missed = unread.length + more_unread;
        return (
          <>
            <List empty={["files", t(missed ? "Nothing matches in what could be searched." : "Nothing matches.")]}>
              {results.map(({ path, text }, index) => row(path, excerpt(text, query.query), String(index)))}
            </List>
            {missed > 0 && (
              <>
                <p>
                  {t("Not searched, or only in part: {}", missed)}
                  <br />
                  <small>
                    {t("These are scanned, locked, damaged, too large or not in UTF-8. Open one to read it.")}
                  </small>
                </p>
                <List>{unread.map(({ path }) => row(path, escapeLine(folderOf(path))))}</List>
              </>
            )}
            <small>
              {t("Files searched: {}", files - unread.length)}
              <br />
              {t("Pictures, sound, video, archives and hidden files are never searched.")}
            </small>
          </>
        );
      }}
    </Loaded>
  );
}
