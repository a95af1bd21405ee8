import type { VNode } from "preact";
import { conversation, href } from "../route.ts";
import { t } from "../text/translate.ts";
import { Button, Problem } from "../ui/controls.tsx";
import { Constellation } from "../ui/icon.tsx";
import { Header, IconLink } from "../ui/layout.tsx";
import { useApi } from "../ui/loading.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { chat } from "../watch.ts";
import { Composer } from "./composer.tsx";
import { draftText } from "./draft.ts";
import { Announcer, LiveEnd, Todo } from "./live-end.tsx";
import { Thread } from "./thread.tsx";

const ModelSetUp = onDemand(() => import("../settings/model-set-up.tsx"), "ModelSetUp");

const IDEAS = ["Tidy my Downloads folder", "What is using my storage?", "Brief me on the news at 8 every day"] as const;

function ChatHeader(): VNode {
  return (
    <Header
      title={chat.value?.title || "Lyra"}
      before={<IconLink icon="list" label={t("Conversations")} to={href("conversations")} />}
      after={<IconLink icon="edit" label={t("New conversation")} to={href("chat")} />}
    />
  );
}

function Greeting(): VNode {
  return (
    <div class="welcome">
      <Constellation />
      <h2>{t("What shall we do?")}</h2>
      <p>{t("Nothing changes without your yes.")}</p>
      <div class="ideas">
        {IDEAS.map((idea) => (
          <Button key={idea} label={t(idea)} onClick={() => (draftText.value = t(idea))} />
        ))}
      </div>
    </div>
  );
}

export function ChatScreen(): VNode {
  const models = useApi("models/list", {});
  if (models.data && !models.data.current && !conversation.value) {
    return (
      <main>
        <div class="page stack">
          <div class="welcome">
            <Constellation />
            <h1>{t("Welcome to Lyra")}</h1>
            <p>{t("Choose the model that it thinks with. Your key stays on this device.")}</p>
          </div>
          <ModelSetUp onDone={models.reload} />
        </div>
      </main>
    );
  }
  return (
    <main class="chat">
      <ChatHeader />
      <div key={conversation.value} class="thread">
        {conversation.value ? (
          <div class="messages">
            <Thread />
            <LiveEnd />
          </div>
        ) : (
          <Greeting />
        )}
      </div>
      {models.error?.code && <Problem text={models.error.message} />}
      <Announcer />
      <Todo />
      <Composer models={models} />
    </main>
  );
}
