import { formatBytes } from "@lyra/platform";
import type { Progress } from "@lyra/tool-schemas";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { BackupFailure } from "../activity/backup-failure.tsx";
import { call, type Output } from "../api.ts";
import { href } from "../route.ts";
import { t } from "../text/translate.ts";
import { said } from "../text/words.ts";
import { save, upload } from "../transfer.ts";
import { ProgressView, visible } from "../ui/code.tsx";
import { Button, Choice, Problem } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { Parts, Row, Screen } from "../ui/layout.tsx";
import { PlaceChoice, RemotePicker } from "./backup-place.tsx";
import { type Protection, ProtectionChoice } from "./backup-protection.tsx";
import { BackupTask } from "./backup-task.tsx";

type Typed = { from: File | string; passphrase?: string };

/** Set while a backup is on its way to the server. It outlives a reload, which ends the upload. */
const UPLOADING = "uploading-backup";

function Made({ made }: { made: Output<"backup/export"> }): VNode {
  return (
    <>
      <p class="verbatim">{`${t("Saved as {}", visible(made.path))} (${formatBytes(made.bytes)})`}</p>
      {made.warning_words && (
        <Problem text={`${t("This backup is not whole.")} ${visible(said(made.warning_words))}`} />
      )}
      {made.masked && (
        <p>{t("A key is masked in {}. An encrypted backup keeps it.", visible(made.masked.join(", ")))}</p>
      )}
      {made.here && (
        <Button
          icon="download"
          label={t("Download")}
          onClick={async () => save(await call("backup/download", { path: made.path }))}
        />
      )}
    </>
  );
}

function Restored({ done: { warning_words: warning, left_out } }: { done: Output<"backup/import"> }): VNode {
  return (
    <>
      {warning ? <Problem text={visible(said(warning))} /> : <p>{t("Restored.")}</p>}
      {left_out.length > 0 && <p class="verbatim">{visible([t("Left out:"), ...left_out.map(said)].join("\n"))}</p>}
    </>
  );
}

function Export(): VNode {
  const [account, setAccount] = useState("");
  const [form, setForm] = useState<Protection>("encrypted");
  const backUp = (passphrase?: string): Promise<unknown> =>
    call("backup/export", { account: account || undefined, passphrase, encrypt: form === "encrypted" });
  return (
    <>
      <BackupFailure />
      <p>{t("One file with your conversations, memories, skills, schedules and settings.")}</p>
      <BackupTask
        task="export"
        form={(watch) => (
          <Form<{ passphrase?: string }>
            action={t("Back up")}
            onSubmit={({ passphrase }) => watch(() => backUp(passphrase))}
          >
            <PlaceChoice value={account} onChange={setAccount} />
            <ProtectionChoice value={form} onChange={setForm} />
          </Form>
        )}
        result={(made) => <Made made={made} />}
      />
      <ul class="card">
        <Row icon="clock" title={t("Automatic backup")} open={href("activity", "backup")} />
      </ul>
    </>
  );
}

function Restore(): VNode {
  const [account, setAccount] = useState("");
  const [mode, setMode] = useState<"merge" | "replace">("merge");
  const [{ picking, picked, picks = 0 }, setPick] = useState<{ picking?: boolean; picked?: string; picks?: number }>(
    {},
  );
  const [progress, setProgress] = useState<Progress>();
  const [wasCutOff, setCutOff] = useState(() => sessionStorage.getItem(UPLOADING) !== null);
  useEffect(() => sessionStorage.removeItem(UPLOADING), []);
  // The server keeps an upload whose import failed, so a mistyped passphrase does not send it again.
  const sent = useRef(new WeakMap<File, string>());

  async function send(file: File, signal: AbortSignal): Promise<string> {
    sessionStorage.setItem(UPLOADING, "");
    const id = await upload(file, { signal, onProgress: setProgress }).finally(() => setProgress(undefined));
    sessionStorage.removeItem(UPLOADING);
    return id;
  }

  async function restore({ from, passphrase }: Typed, signal: AbortSignal): Promise<unknown> {
    setCutOff(false);
    const how = { mode, account: account || undefined, passphrase };
    if (typeof from === "string") return call("backup/import", { ...how, from });
    const id = sent.current.get(from) ?? (await send(from, signal));
    sent.current.delete(from);
    try {
      return await call("backup/import", { ...how, from: { upload: id } });
    } catch (error) {
      if ((error as { field?: string }).field === "passphrase") sent.current.set(from, id);
      throw error;
    }
  }

  const form = (watch: (work: () => Promise<unknown>) => Promise<void>): VNode => (
    <Form<Typed> action={t("Restore")} onSubmit={(typed, signal) => watch(() => restore(typed, signal))}>
      <PlaceChoice
        value={account}
        onChange={(next) => {
          setAccount(next);
          setPick({});
        }}
      />
      <Field
        key={`${account} ${picks}`}
        name="from"
        required
        kind={account ? "code" : "file"}
        initial={picked}
        label={t("Backup file")}
      />
      {account && (
        <Button
          icon="files"
          label={t("Pick from the server")}
          onClick={() => setPick({ picked, picks, picking: true })}
        />
      )}
      <Choice
        label={t("What is here now")}
        value={mode}
        onChange={setMode}
        options={[
          ["merge", t("Keep")],
          ["replace", t("Replace")],
        ]}
      />
      <Field
        name="passphrase"
        kind="password"
        label={t("Passphrase (optional)")}
        hint={t("Needed if the backup was made with one.")}
      />
      {progress && <ProgressView progress={progress} />}
    </Form>
  );

  return (
    <>
      <p>{t("You will see every change before it is made.")}</p>
      {wasCutOff && <Problem text={t("The upload was cut off, and nothing was restored. Pick the file again.")} />}
      <BackupTask task="import" form={form} result={(done) => <Restored done={done} />} />
      {!account && (
        <ul class="card">
          <Row
            icon="globe"
            title={t("Is it on a WebDAV server?")}
            detail={t("Add the account, and it appears here.")}
            open={href("settings", "accounts")}
          />
        </ul>
      )}
      {picking && (
        <RemotePicker
          account={account}
          onPick={(file) => setPick({ picked: file, picks: picks + 1 })}
          onClose={() => setPick({ picked, picks })}
        />
      )}
    </>
  );
}

export function Backup({ part }: { part?: string }): VNode {
  const restoring = part === "restore";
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
      {restoring ? <Restore /> : <Export />}
    </Screen>
  );
}
