import { escapeLine } from "@lyra/platform";
import type { UsageReport, UsageSum } from "@lyra/runtime";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { money } from "../chat/cost.tsx";
import { href } from "../route.ts";
import { compact, language, t } from "../text/translate.ts";
import { Button, Choice } from "../ui/controls.tsx";
import { List, Parts, Row, Screen } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { SpendingCap } from "./spending-cap.tsx";

const PAGE = 100;
const GROUPS = { day: "By day", model: "By model", conversation: "By chat" } as const;
type Group = keyof typeof GROUPS;

function tokens({ input, output, cached }: UsageSum): string {
  const share = t("{}% from cache", input && Math.round((100 * cached) / input));
  return `${t("{} tokens in", compact(input))} · ${t("{} out", compact(output))} · ${share}`;
}

function nameOf({ key, title }: UsageReport["rows"][number], by: Group): string {
  if (by === "day") return new Date(`${key}T12:00`).toLocaleDateString(language.value, { dateStyle: "medium" });
  if (by === "model") return escapeLine(key) || t("Unknown model");
  return title === undefined ? t("A deleted conversation") : escapeLine(title) || t("Conversation");
}

function Report({ by, days }: { by: Group; days?: number }): VNode {
  const [count, setCount] = useState(PAGE);
  return (
    <Loaded from={useApi("usage/report", { by, days })}>
      {({ rows, total }) => (
        <>
          {rows.length > 0 && (
            <div class="usage-total">
              <h2>{money(total) || t("{} tokens", compact(total.input + total.output))}</h2>
              <p>{tokens(total)}</p>
              {total.dollars !== undefined && (
                <small>{t("An estimate in US dollars, at the prices of the time.")}</small>
              )}
              {total.unpriced > 0 && <small>{t("Replies with no known price: {}", total.unpriced)}</small>}
            </div>
          )}
          <List empty={["chart", t("Nothing was used in this time.")]}>
            {rows.slice(0, count).map((row) => (
              <Row
                key={row.key}
                open={row.title === undefined ? undefined : href("chat", row.key)}
                title={
                  <span class="usage-row">
                    <span>{nameOf(row, by)}</span> <b>{money(row)}</b>
                  </span>
                }
                detail={tokens(row)}
              />
            ))}
          </List>
          {rows.length > count && <Button label={t("Show more")} onClick={() => setCount(count + PAGE)} />}
        </>
      )}
    </Loaded>
  );
}

export function Usage({ part = "" }: { part?: string }): VNode {
  const by = Object.hasOwn(GROUPS, part) ? (part as Group) : "day";
  const [days, setDays] = useState("30");
  const address = (group: string): string => href("settings", "usage", group);
  const parts = Object.entries(GROUPS).map(([group, name]): [string, string] => [address(group), t(name)]);
  return (
    <Screen
      title={t("Usage")}
      back={href("settings")}
      dock={<Parts label={t("Usage")} current={address(by)} parts={parts} />}
    >
      <SpendingCap />
      <Choice
        label={t("Period")}
        value={days}
        onChange={setDays}
        options={[
          ["1", t("Today")],
          ["7", t("{} days", 7)],
          ["30", t("{} days", 30)],
          ["", t("All time")],
        ]}
      />
      <Report key={by} by={by} days={Number(days) || undefined} />
    </Screen>
  );
}
