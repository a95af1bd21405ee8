import type { ConversationInfo } from "@lyra/runtime";
import { escapeLine } from "@lyra/tool-schemas/internal";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api.ts";
import { conversation, href } from "../route.ts";
import { t, when } from "../text/translate.ts";
import { Badge, Button } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { IconLink, List, Row, Screen } from "../ui/layout.tsx";
import { Loaded, type Loading, useApi } from "../ui/loading.tsx";
import { confirm } from "../ui/messages.tsx";
import { Sheet } from "../ui/sheet.tsx";

const PAGE = 50;

type Found = Loading<(ConversationInfo & { excerpt?: string })[]>;

function Options({
  of: { id, title },
  found,
  onClose,
}: {
  of: ConversationInfo;
  found: Found;
  onClose(): void;
}): VNode {
  async function remove(): Promise<void> {
    if (!(await confirm({ title: t("Delete this conversation?"), text: title, action: t("Delete") }))) return;
    await found.reload(call("conversations/delete", { id }));
    if (conversation.value === id) conversation.value = "";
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
      <Button icon="trash" label={t("Delete")} onClick={remove} />
    </Sheet>
  );
}

export function Conversations(): VNode {
  const [query, setQuery] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const [chosen, setChosen] = useState<ConversationInfo>();
  const searching = query.trim() !== "";
  const found: Found = useApi(searching ? "conversations/search" : "conversations/list", { query, limit });
  const dock = (
    <>
      <input
        type="search"
        aria-label={t("Search")}
        placeholder={t("Search")}
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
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
                open={href("chat", one.id)}
                icon={one.source === "schedule" ? "clock" : undefined}
                title={escapeLine(one.title) || t("Conversation")}
                detail={
                  <>
                    {when(one.updated)}
                    {one.excerpt && ` · ${one.excerpt}`} {one.running && <Badge tone="warn">{t("Running")}</Badge>}
                  </>
                }
              >
                <Button look="bare" icon="more" label={t("Options for {}", one.title)} onClick={() => setChosen(one)} />
              </Row>
            ))}
          </List>
        )}
      </Loaded>
      {found.data?.length === limit &&
        (searching ? (
          <small>{t("These are the newest. Add a word to narrow them.")}</small>
        ) : (
          <Button label={t("Show more")} onClick={() => setLimit(limit + PAGE)} />
        ))}
      {chosen && <Options of={chosen} found={found} onClose={() => setChosen(undefined)} />}
    </Screen>
  );
}
