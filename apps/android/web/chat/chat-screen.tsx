import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { BackupFailure } from "../activity/backup-failure.tsx";
import { conversation, href, route } from "../route.ts";
import { t } from "../text/translate.ts";
import { Button, Problem } from "../ui/controls.tsx";
import { Constellation } from "../ui/icon.tsx";
import { Header, IconLink } from "../ui/layout.tsx";
import { useApi } from "../ui/loading.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { chat } from "../watch.ts";
import { Rewind } from "./branches.tsx";
import { Composer } from "./composer.tsx";
import { draftOf } from "./draft.ts";
import { Announcer, LiveEnd, Todo } from "./live-end.tsx";
import { ScriptButtons } from "./saved-scripts.tsx";
import { Scroller } from "./scroller.tsx";
import { Thread } from "./thread.tsx";
import { findVoices } from "./voice.tsx";

const ModelSetUp = onDemand(() => import("../settings/model-set-up.tsx"), "ModelSetUp");

function ChatHeader(): VNode {
  const query = route.value[3];
  return (
    <Header
      title={chat.value?.title || "Lyra"}
      before={
        query ? (
          <IconLink icon="back" label={t("Back")} to={href("conversations", query)} />
        ) : (
          <IconLink icon="list" label={t("Conversations")} to={href("conversations")} />
        )
      }
      after={<IconLink icon="edit" label={t("New conversation")} to={href("chat")} />}
    />
  );
}

function Greeting(): VNode {
  const ideas = useApi("chat/ideas", {}, "once").data ?? [];
  return (
    <div class="welcome">
      <BackupFailure />
      <Constellation />
      <h2>{t("What shall we do?")}</h2>
      <p>{t("Nothing changes without your yes.")}</p>
      <ScriptButtons />
      <div class="ideas">
        {ideas.map((idea) => (
          <Button key={idea} label={t(idea)} onClick={() => (draftOf().text.value = t(idea))} />
        ))}
      </div>
    </div>
  );
}

export function ChatScreen(): VNode {
  const models = useApi("models/list", {});
  useEffect(() => void findVoices().catch(() => {}), [!models.data]);
  if (models.data && !models.data.current && !conversation.value) {
    return (
      <main>
        <div class="page stack">
          <div class="welcome">
            <Constellation />
            <h1>{t("Welcome to Lyra")}</h1>
            <p>{t("Choose the model that it thinks with. Your key stays on this device.")}</p>
          </div>
          <ScriptButtons />
          <a class="button quiet" href={href("settings", "backup", "restore")}>
            {t("Restore from a backup")}
          </a>
          <ModelSetUp onDone={models.reload} />
        </div>
      </main>
    );
  }
  return (
    <main class="chat">
      <ChatHeader />
      {conversation.value ? (
        <Scroller key={conversation.value}>
          <Thread />
          <LiveEnd />
        </Scroller>
      ) : (
        <div class="thread">
          <Greeting />
        </div>
      )}
      {models.error?.code && <Problem text={models.error.message} />}
      <Announcer />
      <Todo />
      <Composer models={models} />
      <Rewind />
    </main>
  );
}
