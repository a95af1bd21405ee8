import type { AuditRow } from "@lyra/runtime";
import { clip, escapeLine } from "@lyra/tool-schemas/internal";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api.ts";
import { DECISIONS } from "../text/names.ts";
import { named, t, when } from "../text/translate.ts";
import { Code } from "../ui/code.tsx";
import { Badge, Button } from "../ui/controls.tsx";
import { List, Row } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { say } from "../ui/messages.tsx";
import { Sheet } from "../ui/sheet.tsx";

const RAN = ["safe", "approved", "approved_ahead", "rule", "session"];

/** A call has a row before it runs and one after, and here they are one. */
function byCall(newestFirst: AuditRow[]): AuditRow[] {
  const calls = new Map<string, AuditRow>();
  for (const row of newestFirst) calls.set(row.call, { ...row, ...calls.get(row.call) });
  return [...calls.values()];
}

async function verify(): Promise<void> {
  const found = await call("audit/verify", {});
  if (!found.ok) throw new Error(`${t("The log was altered at row {}.", found.seq)} ${found.problem}`);
  say(t("The log is intact. Rows: {}", found.rows));
}

export function Audit(): VNode {
  const newest = useApi("audit/rows", {});
  const [longer, setLonger] = useState<AuditRow[]>();
  const [chosen, setChosen] = useState<AuditRow>();
  const rows = longer ?? newest.data ?? [];
  const before = rows.at(-1)?.seq ?? 1;
  return (
    <Loaded from={newest}>
      {() => (
        <>
          {rows.length > 0 && <Button icon="shield" label={t("Check that the log is intact")} onClick={verify} />}
          <List empty={["activity", t("Everything that Lyra does is recorded here.")]}>
            {byCall(rows).map((row) => {
              const ran = RAN.includes(row.decision);
              const failed = ran && row.ok === false && ` · ${t("Failed")}`;
              return (
                <Row
                  key={row.call}
                  open={() => setChosen(row)}
                  title={escapeLine(clip(row.summary ?? row.tool, 100))}
                  detail={
                    <>
                      {when(row.time)} · {escapeLine(row.tool)}
                      {failed}
                    </>
                  }
                >
                  <Badge tone={!ran ? "bad" : row.decision === "safe" ? undefined : "good"}>
                    {named(DECISIONS, row.decision)}
                  </Badge>
                </Row>
              );
            })}
          </List>
          {before > 1 && (
            <Button
              label={t("Show more")}
              onClick={async () => setLonger([...rows, ...(await call("audit/rows", { before }))])}
            />
          )}
          {chosen && (
            <Sheet title={escapeLine(chosen.tool)} onClose={() => setChosen(undefined)}>
              <Code text={JSON.stringify(chosen, null, 2)} />
            </Sheet>
          )}
        </>
      )}
    </Loaded>
  );
}
