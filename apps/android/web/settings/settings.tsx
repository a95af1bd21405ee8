import type { DoctorFinding } from "@lyra/runtime";
import type { VNode } from "preact";
import { BackupFailure } from "../activity/backup-failure.tsx";
import { call } from "../api.ts";
import { href } from "../route.ts";
import { keepToken } from "../sign-in.ts";
import { chosenLanguage, t } from "../text/translate.ts";
import { fixed } from "../text/words.ts";
import { theme } from "../theme.ts";
import { visible } from "../ui/code.tsx";
import { Badge, Button, Choice } from "../ui/controls.tsx";
import { List, Row, Screen } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { confirm, say } from "../ui/messages.tsx";
import { Accounts } from "./accounts.tsx";
import { Backup } from "./backup.tsx";
import { Blocklist, Memories, SignIns, Skills } from "./collections.tsx";
import { McpServers } from "./mcp-servers.tsx";
import { Models } from "./models.tsx";
import { Usage } from "./usage.tsx";

const FINDINGS = { ok: ["good", "Fine"], warn: ["warn", "Missing"], fail: ["bad", "Failed"] } as const;

async function copyReport(findings: DoctorFinding[]): Promise<void> {
  const lines = findings.map(
    ({ status, anonymous, ms }) => `${status} ${anonymous.name}: ${anonymous.message} (${ms} ms)`,
  );
  await navigator.clipboard.writeText(lines.join("\n"));
  say(t("Copied"));
}

function Doctor(): VNode {
  return (
    <Screen title={t("Doctor")} back={href("settings")}>
      <Loaded from={useApi("doctor", {}, "once")}>
        {(findings) => (
          <>
            <Button label={t("Copy a report with no personal data")} onClick={() => copyReport(findings)} />
            <List>
              {findings.map(({ name, status, message, words }) => (
                <Row
                  key={name}
                  title={
                    <>
                      {fixed(name)} <Badge tone={FINDINGS[status][0]}>{t(FINDINGS[status][1])}</Badge>
                    </>
                  }
                  detail={visible(fixed(message, words))}
                />
              ))}
            </List>
          </>
        )}
      </Loaded>
    </Screen>
  );
}

const PAGES = [
  { name: "models", icon: "chat", title: "Models", Page: Models },
  { name: "usage", icon: "chart", title: "Usage", Page: Usage },
  { name: "accounts", icon: "key", title: "Accounts", Page: Accounts },
  { name: "mcp", icon: "plug", title: "MCP servers", Page: McpServers },
  { name: "memories", icon: "bookmark", title: "Memories", Page: Memories },
  { name: "skills", icon: "book", title: "Skills", Page: Skills },
  { name: "blocklist", icon: "block", title: "Blocklist", Page: Blocklist },
  { name: "sign-ins", icon: "key", title: "Website sign-ins", Page: SignIns },
  { name: "backup", icon: "box", title: "Backup", Page: Backup },
  { name: "doctor", icon: "activity", title: "Doctor", Page: Doctor },
] as const;

async function signOutOthers(): Promise<void> {
  const text = t("Every other browser will need the new address from lyra serve.");
  if (!(await confirm({ title: t("Sign out everywhere else"), text, action: t("Sign out") }))) return;
  await keepToken(await call("token/renew", {}));
  say(t("Done"));
}

export function Settings({ path }: { path: string[] }): VNode {
  const page = PAGES.find(({ name }) => name === path[0]);
  if (page) return <page.Page part={path[1]} />;
  return (
    <Screen title={t("Settings")}>
      <BackupFailure />
      <List>
        {PAGES.map(({ name, icon, title }) => (
          <Row key={name} icon={icon} title={t(title)} open={href("settings", name)} />
        ))}
      </List>
      <Choice
        label={t("Theme")}
        value={theme.value}
        onChange={(value) => (theme.value = value)}
        options={[
          ["auto", t("Auto")],
          ["light", t("Light")],
          ["dark", t("Dark")],
        ]}
      />
      <Choice
        label={t("Language")}
        value={chosenLanguage.value}
        onChange={(value) => (chosenLanguage.value = value)}
        options={[
          ["auto", t("Auto")],
          ["en", "English"],
          ["zh", "中文"],
        ]}
      />
      <Button look="quiet" label={t("Sign out everywhere else")} onClick={signOutOthers} />
    </Screen>
  );
}
