import type { ServerIdentity } from "@lyra/runtime";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ApiError, call, type Input } from "../api.ts";
import { t } from "../text/translate.ts";
import { Badge, Button, Choice } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { useApi } from "../ui/loading.tsx";
import { confirm, say } from "../ui/messages.tsx";
import { Collection } from "./collection.tsx";

const EXAMPLES = {
  mail: "you@example.com · imaps://you@imap.example.com",
  ssh: "ssh://user@host · sftp://user@host",
  files: "davs://user@host/path · ftps://user@host",
};

/** Logs in, and again each time that the owner trusts a server that was not known. */
async function trusting(logIn: (trusted: string[]) => Promise<unknown>, trusted: string[] = []): Promise<unknown> {
  return logIn(trusted).catch(async (error) => {
    if (!(error instanceof ApiError && error.code === "rejected" && error.content)) throw error;
    const { address, fingerprint, pinned, problem } = error.content as ServerIdentity;
    const title = t(pinned ? "The identity of {} has changed" : "Trust {}?", address);
    const advice = t(
      pinned
        ? "Someone may be listening in. Go on only if you changed it yourself."
        : "Compare this fingerprint with the server's own.",
    );
    const text = [problem, advice].filter(Boolean).join("\n\n");
    if (!(await confirm({ title, text, code: fingerprint, action: t("Trust") }))) throw error;
    return trusting(logIn, [...trusted, fingerprint]);
  });
}

function AccountForm({ done }: { done(work: Promise<unknown>): unknown }): VNode {
  const [kind, setKind] = useState<keyof typeof EXAMPLES>("mail");
  return (
    <Form<Input<"accounts/add">>
      action={t("Log in and save")}
      onSubmit={(values) => done(trusting((trusted) => call("accounts/add", { ...values, trusted })))}
    >
      <Choice
        label={t("Kind")}
        value={kind}
        onChange={setKind}
        options={[
          ["mail", t("Email")],
          ["ssh", "SSH"],
          ["files", t("Files")],
        ]}
      />
      <Field name="id" required label={t("A short name")} />
      <Field name="url" required label={t("Address")} hint={EXAMPLES[kind]} />
      <Field
        name="password"
        kind="password"
        label={t("Password")}
        hint={kind === "mail" ? t("Most providers want an app password here.") : undefined}
      />
      {kind === "mail" && <Field name="smtp" label={t("Sending server (optional)")} hint="smtps://smtp.example.com" />}
      {kind === "ssh" && <Field name="privateKey" lines={3} label={t("Private key (optional)")} />}
      {kind === "ssh" && <Field name="passphrase" kind="password" label={t("Passphrase (optional)")} />}
    </Form>
  );
}

export function Accounts(): VNode {
  const accounts = useApi("accounts/list", {});
  const test = (id: string): Promise<void> =>
    accounts.reload(trusting((trusted) => call("accounts/test", { id, trusted }))).then(() => say(t("It works.")));
  return (
    <Collection
      title={t("Accounts")}
      items={accounts}
      empty={["key", t("Email, SSH, WebDAV and FTP. The model never sees a password.")]}
      row={({ id, url, unverified }) => ({
        title: id,
        detail: (
          <>
            {url} {unverified && <Badge tone="warn">{t("Not tried yet")}</Badge>}
          </>
        ),
        controls: <Button look="quiet" label={t("Test")} onClick={() => test(id)} />,
      })}
      remove={({ id }) => call("accounts/remove", { id })}
      addLabel={t("Add an account")}
      form={(done) => <AccountForm done={done} />}
    />
  );
}
