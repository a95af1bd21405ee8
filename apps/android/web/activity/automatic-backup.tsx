import { escapeLine, formatBytes } from "@lyra/platform";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call, type Output } from "../api.ts";
import { href } from "../route.ts";
import { PlaceChoice } from "../settings/backup-place.tsx";
import { type Protection, ProtectionChoice } from "../settings/backup-protection.tsx";
import { t, when } from "../text/translate.ts";
import { explained } from "../text/words.ts";
import { visible } from "../ui/code.tsx";
import { Badge, Button, Choice } from "../ui/controls.tsx";
import { Field, Form, fieldError } from "../ui/form.tsx";
import { Empty, Row } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { confirm } from "../ui/messages.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { ServiceNotice } from "./service-notice.tsx";

type Status = Output<"backup/automatic">;
type Typed = { folder: string; at: string; keep: string; passphrase?: string };

function Arrange({ status: { settings: old, suggested }, onClose }: { status: Status; onClose(): void }): VNode {
  const [every, setEvery] = useState(old?.every ?? "day");
  const [account, setAccount] = useState(old?.account ?? "");
  const [form, setForm] = useState<Protection>(old?.encrypted === false ? "plain" : "encrypted");
  async function submit({ passphrase, folder, ...typed }: Typed): Promise<void> {
    const keep = Number(typed.keep.normalize("NFKC"));
    if (!Number.isInteger(keep) || keep < 1 || keep > 365)
      throw fieldError("keep", t("Give a whole number from 1 to 365."));
    const secret = form === "encrypted" ? (passphrase ?? true) : false;
    await call("backup/arrange", {
      every,
      at: typed.at,
      keep,
      folder: folder.trim(),
      account: account || undefined,
      passphrase: secret,
    });
    onClose();
  }
  const folder = old && account === (old.account ?? "") ? old.folder : account ? "lyra-backups" : suggested;
  return (
    <Sheet title={t("Automatic backup")} onClose={onClose}>
      <Form action={t("Save")} onSubmit={submit}>
        <Choice
          label={t("How often")}
          value={every}
          onChange={setEvery}
          options={[
            ["day", t("Daily")],
            ["week", t("Weekly")],
          ]}
        />
        <Field name="at" kind="time" required initial={old?.at ?? "03:00"} label={t("Time")} />
        <PlaceChoice value={account} onChange={setAccount} />
        <Field key={account} name="folder" required initial={folder} label={t("Folder")} />
        <Field
          name="keep"
          required
          initial={String(old?.keep ?? 7)}
          label={t("Backups to keep")}
          hint={t("Older ones are deleted. No other file is touched.")}
        />
        <ProtectionChoice value={form} onChange={setForm} hasStored={old?.encrypted} />
      </Form>
    </Sheet>
  );
}

function Facts({ status: { settings, due, next, last_success: last, failure } }: { status: Status }): VNode {
  if (!settings)
    return (
      <Empty
        icon="box"
        text={t("Automatic backup is off. Lyra can back up every day or week, to a folder or a WebDAV server.")}
      />
    );
  const { every, at, account, folder, keep, encrypted } = settings;
  return (
    <ul class="card">
      <Row
        icon="clock"
        title={t(every === "day" ? "Every day at {}" : "Every week at {}", at)}
        detail={due || !next ? t("One is due now.") : t("Next: {}", when(next))}
      />
      <Row
        icon={account ? "globe" : "files"}
        title={escapeLine(account ? `${account}:${folder}` : folder)}
        detail={t("Keeps the last {}", keep)}
      />
      <Row
        icon="key"
        title={t(encrypted ? "Encrypted" : "Unencrypted")}
        detail={t(encrypted ? "With keys and passwords" : "Without keys and passwords")}
      />
      {failure && (
        <Row
          icon="warning"
          title={
            <>
              {t("Last try")} · {when(failure.time)} <Badge tone="bad">{t("Failed")}</Badge>
            </>
          }
          detail={visible(explained(failure.message, "failed", failure.words))}
        />
      )}
      <Row
        icon={last ? "check" : "box"}
        title={last ? `${t("Last success")} · ${when(last.time)}` : t("None has been made yet.")}
        detail={last && formatBytes(last.bytes)}
      />
    </ul>
  );
}

export function AutomaticBackup(): VNode {
  const automatic = useApi("backup/automatic", {});
  const [editing, setEditing] = useState(false);
  async function switchOff(): Promise<void> {
    const text = t("The backups that were made stay where they are.");
    if (await confirm({ title: t("Switch automatic backup off?"), text, action: t("Switch off") }))
      await automatic.reload(call("backup/off", {}));
  }
  return (
    <>
      <ServiceNotice />
      <Loaded from={automatic}>
        {(status) => (
          <>
            <Facts status={status} />
            {status.settings ? (
              <>
                <Button
                  look="primary"
                  label={t("Back up now")}
                  disabled={status.due}
                  onClick={() => automatic.reload(call("backup/now", {}))}
                />
                <div class="actions">
                  <Button label={t("Edit")} onClick={() => setEditing(true)} />
                  <Button label={t("Switch off")} onClick={switchOff} />
                </div>
              </>
            ) : (
              <Button look="primary" label={t("Set up automatic backup")} onClick={() => setEditing(true)} />
            )}
            {editing && <Arrange status={status} onClose={() => setEditing(false)} />}
          </>
        )}
      </Loaded>
      <ul class="card">
        <Row icon="undo" title={t("Restore from a backup")} open={href("settings", "backup", "restore")} />
      </ul>
    </>
  );
}
