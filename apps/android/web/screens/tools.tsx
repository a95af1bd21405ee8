import { escapeLine } from "@lyra/platform";
import type { ToolRow } from "@lyra/runtime";
import type { VNode } from "preact";
import { call } from "../api.ts";
import { href } from "../route.ts";
import { FAMILIES } from "../text/families.ts";
import { grantText } from "../text/names.ts";
import { actionName, toolDescription } from "../text/tools.ts";
import { named, t, when } from "../text/translate.ts";
import { fixed } from "../text/words.ts";
import { visible } from "../ui/code.tsx";
import { Badge, Button, Switch } from "../ui/controls.tsx";
import { Fold } from "../ui/fold.tsx";
import { List, Parts, Row, Screen } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { confirm } from "../ui/messages.tsx";

/** Two MCP tools' names may differ only in their underscores, which `actionName` drops. */
const switchName = (tool: string): string => (tool.startsWith("mcp_") ? escapeLine(tool) : actionName(tool));

function Family({
  name,
  tools,
  set,
}: {
  name: string;
  tools: ToolRow[];
  set(name: string, on: boolean): unknown;
}): VNode {
  const on = tools.filter(({ enabled }) => enabled).length;
  const title = named(FAMILIES, name);
  const shared = tools.every(({ reason }) => reason === tools[0]?.reason) && tools[0]?.reason;
  const unable = tools.filter(({ reason }) => reason).length;
  const counts = [t("{} on", `${on}/${tools.length}`), unable && t("{} not available", unable)];
  const summary = (
    <span class="row-text">
      <span>
        {title} {shared && <Badge tone="warn">{t("Not available")}</Badge>}
      </span>
      <small>{shared ? visible(fixed(shared)) : counts.filter(Boolean).join(" · ")}</small>
    </span>
  );
  return (
    <li class="family">
      <Fold kind="members" summary={summary}>
        <ul>
          {tools.map(({ name, description, enabled, reason }) => (
            <Row
              key={name}
              title={actionName(name)}
              detail={
                <>
                  {reason && !shared ? (
                    <>
                      <Badge tone="warn">{t("Not available")}</Badge> {visible(fixed(reason))}
                    </>
                  ) : (
                    visible(toolDescription(name, description))
                  )}
                  <br />
                  <code>{escapeLine(name)}</code>
                </>
              }
            >
              <Switch label={switchName(name)} on={enabled} onChange={(wanted) => set(name, wanted)} />
            </Row>
          ))}
        </ul>
      </Fold>
      <Switch label={title} on={on > 0} onChange={(wanted) => set(name, wanted)} />
    </li>
  );
}

function warnOfRoot(): Promise<boolean> {
  const text = t("Lyra could then run commands as root: read every app's data, and damage the system beyond undoing.");
  return confirm({ title: t("Switch root on?"), text, action: t("Switch on") });
}

function Switches(): VNode {
  const tools = useApi("tools/list", {});
  async function set(name: string, enabled: boolean): Promise<void> {
    const root = name === "root" || tools.data?.some((tool) => tool.name === name && tool.family === "root");
    if (enabled && root && !(await warnOfRoot())) return;
    await tools.reload(call("tools/set", { name, enabled }));
  }
  return (
    <Loaded from={tools}>
      {(all) => (
        <List>
          {[...new Set(all.map(({ family }) => family))].map((name) => (
            <Family key={name} name={name} tools={all.filter(({ family }) => family === name)} set={set} />
          ))}
        </List>
      )}
    </Loaded>
  );
}

function Rules(): VNode {
  const rules = useApi("rules/list", {});
  return (
    <Loaded from={rules}>
      {(all) => (
        <List empty={["shield", t("No standing rules. Lyra asks before every change.")]}>
          {all.map((rule) => (
            <Row
              key={rule.id}
              title={grantText(rule)}
              detail={`${rule.title ? t("In “{}”", escapeLine(rule.title)) : t(rule.conversation ? "One conversation" : "Always")} · ${when(rule.created)}`}
              open={rule.conversation && rule.title !== undefined ? href("chat", rule.conversation) : undefined}
            >
              <Button
                look="quiet"
                label={t("Revoke")}
                onClick={() => rules.reload(call("rules/revoke", { id: rule.id }))}
              />
            </Row>
          ))}
        </List>
      )}
    </Loaded>
  );
}

export function Tools({ path }: { path: string[] }): VNode {
  const parts: [string, string][] = [
    [href("tools"), t("Switches")],
    [href("tools", "rules"), t("Standing rules")],
  ];
  return (
    <Screen title={t("Agent tools")} dock={<Parts label={t("Tools")} current={href("tools", ...path)} parts={parts} />}>
      {path[0] === "rules" ? <Rules /> : <Switches />}
    </Screen>
  );
}
