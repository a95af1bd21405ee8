import { escapeLine } from "@lyra/platform";
import type { ConversationInfo } from "@lyra/runtime";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api.ts";
import { Cost } from "../chat/cost.tsx";
import { draftOf } from "../chat/draft.ts";
import { conversation, go, href } from "../route.ts";
import { t, when } from "../text/translate.ts";
import { visible } from "../ui/code.tsx";
import { Badge, Button } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { IconLink, List, Row, Screen } from "../ui/layout.tsx";
import { Loaded, type Loading, useApi } from "../ui/loading.tsx";
import { confirm } from "../ui/messages.tsx";
import { Search } from "../ui/search.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { approvals, questions } from "../watch.ts";

const PAGE = 50;
// A process that is killed leaves no word of it in the data folder.
const REFRESH_MS = 5000;

type Listed = ConversationInfo & { versions: string[]; excerpt?: string; position?: number };
type Found = Loading<Listed[]>;

function Options({
  of: { id, title, versions },
  found,
  onClose,
}: {
  of: Listed;
  found: Found;
  onClose(): void;
}): VNode {
  async function remove(): Promise<void> {
    const text =
      versions.length > 1 ? `${title}\n\n${t("All {} of its versions are deleted.", versions.length)}` : title;
    if (!(await confirm({ title: t("Delete this conversation?"), text, action: t("Delete") }))) return;
    await found.reload(call("conversations/delete", { id }));
    for (const version of versions) draftOf(version).text.value = "";
    if (versions.includes(conversation.value)) conversation.value = "";
    onClose();
  }
  return (
    <Sheet title={t("Conversation")} onClose={onClose}>
      <Form<{ title: string }>
        action={t("Rename")}
        onSubmit={({ title }) => found.reload(call("conversations/rename", { id, title })).then(onClose)}
      >
        <Field name="title" kind="text" label={t("Title")} initial={title} required />
      </Form>
      <Cost id={id} />
      <Button icon="trash" label={t("Delete")} onClick={remove} />
    </Sheet>
  );
}

function State({ of: { versions, running } }: { of: Listed }): VNode {
  const waits = [...approvals.value.map(({ request }) => request), ...questions.value].some((one) =>
    versions.includes(one.conversation ?? ""),
  );
  return (
    <>
      {versions.length > 1 && <Badge>{t("{} versions", versions.length)}</Badge>}{" "}
      {(waits || running) && <Badge tone="warn">{t(waits ? "Needs you" : "Running")}</Badge>}
    </>
  );
}

/** The query is in the address, so that Back from a hit finds it again. */
export function Conversations({ path: [query = ""] }: { path: string[] }): VNode {
  const [limit, setLimit] = useState(PAGE);
  const [chosen, setChosen] = useState<Listed>();
  const searching = query.trim() !== "";
  const found: Found = useApi(searching ? "conversations/search" : "conversations/list", { query, limit }, REFRESH_MS);
  const dock = (
    <>
      <Search value={query} onChange={(typed) => go("conversations", typed.toWellFormed())} />
      <IconLink icon="edit" label={t("New conversation")} to={href("chat")} />
    </>
  );
  return (
    <Screen title={t("Conversations")} back={href("chat", conversation.value)} dock={dock}>
      <Loaded from={found}>
        {(all) => (
          <List empty={["chat", t(searching ? "Nothing matches." : "No conversations yet.")]}>
            {all.map((one) => (
              <Row
                key={one.id}
                open={searching ? href("chat", one.id, String(one.position ?? ""), query) : href("chat", one.id)}
                icon={one.source === "schedule" ? "clock" : undefined}
                title={escapeLine(one.title) || t("Conversation")}
                detail={
                  <>
                    {when(one.updated)}
                    {one.excerpt && ` · ${visible(one.excerpt)}`} <State of={one} />
                  </>
                }
              >
                <Button look="bare" icon="more" label={t("Options for {}", one.title)} onClick={() => setChosen(one)} />
              </Row>
            ))}
          </List>
        )}
      </Loaded>
      {found.data?.length === limit && <Button label={t("Show more")} onClick={() => setLimit(limit + PAGE)} />}
      {chosen && <Options of={chosen} found={found} onClose={() => setChosen(undefined)} />}
    </Screen>
  );
}
