import type { VNode } from "preact";
import { connection } from "./api.ts";
import { Approvals } from "./chat/approval-sheet.tsx";
import { ChatScreen } from "./chat/chat-screen.tsx";
import { Undoing } from "./chat/undo.tsx";
import { conversation, href, route } from "./route.ts";
import { t } from "./text/translate.ts";
import { Constellation, Icon } from "./ui/icon.tsx";
import { Messages } from "./ui/messages.tsx";
import { onDemand } from "./ui/on-demand.tsx";

const SCREENS = {
  chat: ChatScreen,
  conversations: onDemand(() => import("./screens/conversations.tsx"), "Conversations"),
  scripts: onDemand(() => import("./screens/scripts.tsx"), "Scripts"),
  files: onDemand(() => import("./files/files.tsx"), "Files"),
  activity: onDemand(() => import("./screens/activity.tsx"), "Activity"),
  tools: onDemand(() => import("./screens/tools.tsx"), "Tools"),
  settings: onDemand(() => import("./settings/settings.tsx"), "Settings"),
};
const TABS = [
  ["chat", "Chat"],
  ["files", "Files"],
  ["activity", "Activity"],
  ["tools", "Tools"],
  ["settings", "Settings"],
] as const;

function Tabs({ screen }: { screen: string }): VNode {
  const current = screen === "conversations" || screen === "scripts" ? "chat" : screen;
  // A second tap on Chat leads to the conversations, within reach of a thumb.
  const chatTarget = screen === "chat" ? href("conversations") : href("chat", conversation.value);
  return (
    <nav class="tabs">
      {TABS.map(([name, label]) => (
        <a key={name} href={name === "chat" ? chatTarget : href(name)} aria-current={name === current && "page"}>
          <Icon name={name} />
          {t(label)}
        </a>
      ))}
    </nav>
  );
}

function SignedOut(): VNode {
  return (
    <main class="welcome">
      <Constellation />
      <h1>{t("This browser is not signed in.")}</h1>
      <p>{t("Run this in Termux or a terminal, and open the address that it prints.")}</p>
      <code>lyra serve</code>
    </main>
  );
}

export function App(): VNode {
  if (connection.value === "locked") return <SignedOut />;
  const [name = "chat", ...rest] = route.value;
  const Screen = Object.hasOwn(SCREENS, name) ? SCREENS[name as keyof typeof SCREENS] : ChatScreen;
  return (
    <>
      {connection.value === "lost" && (
        <p class="offline" role="alert">
          {t("Lyra is not running.")} {t("Start it with")} <code>lyra serve</code>
        </p>
      )}
      <Screen path={rest} />
      <Undoing />
      <Approvals />
      <Tabs screen={name} />
      <Messages />
    </>
  );
}
