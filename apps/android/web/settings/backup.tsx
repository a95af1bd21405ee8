import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api.ts";
import { encode } from "../chat/draft.ts";
import { href } from "../route.ts";
import { t } from "../text/translate.ts";
import { visible } from "../ui/code.tsx";
import { Choice } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { Parts, Screen } from "../ui/layout.tsx";
import { useApi } from "../ui/loading.tsx";

export function Backup({ part }: { part?: string }): VNode {
  const restoring = part === "restore";
  const servers = useApi("accounts/list", {}).data?.filter(({ url }) => url.startsWith("dav")) ?? [];
  const [account, setAccount] = useState("");
  const [mode, setMode] = useState<"merge" | "replace">("merge");
  const [outcome, setOutcome] = useState<{ part?: string; text: string }>();

  async function submit({ from, passphrase }: { from: File | string; passphrase?: string }): Promise<void> {
    const place = { account: account || undefined, passphrase };
    setOutcome(undefined);
    if (!restoring) return setOutcome({ part, text: t("Saved as {}", (await call("backup/export", place)).path) });
    const source = typeof from === "string" ? from : { name: from.name, data: await encode(from) };
    const { left_out, warning } = await call("backup/import", { from: source, mode, ...place });
    setOutcome({ part, text: [t("Restored."), warning, ...left_out].filter(Boolean).join("\n") });
  }

  const [make, restore] = [href("settings", "backup"), href("settings", "backup", "restore")];
  const parts = (
    <Parts
      label={t("Backup")}
      current={restoring ? restore : make}
      parts={[
        [make, t("Back up")],
        [restore, t("Restore")],
      ]}
    />
  );
  return (
    <Screen title={t("Backup")} back={href("settings")} dock={parts}>
      <p>
        {t(
          restoring
            ? "You will see every change before it is made."
            : "One zip with your conversations, memories, skills, schedules and settings.",
        )}
      </p>
      <Form key={part} action={t(restoring ? "Restore" : "Back up")} onSubmit={submit}>
        {servers.length > 0 && (
          <Choice
            label={t("Place")}
            value={account}
            onChange={setAccount}
            options={[["", t("This device")], ...servers.map(({ id }): [string, string] => [id, id])]}
          />
        )}
        {restoring && (
          <Field
            key={account}
            name="from"
            required
            kind={account ? "code" : "file"}
            accept=".zip"
            label={t("Backup file")}
          />
        )}
        {restoring && (
          <Choice
            label={t("What is here now")}
            value={mode}
            onChange={setMode}
            options={[
              ["merge", t("Keep")],
              ["replace", t("Replace")],
            ]}
          />
        )}
        <Field
          name="passphrase"
          kind="password"
          label={t("Passphrase (optional)")}
          hint={t("Without one, keys and passwords are left out.")}
        />
      </Form>
      <p class="verbatim" role="status">
        {outcome && outcome.part === part && visible(outcome.text)}
      </p>
    </Screen>
  );
}
