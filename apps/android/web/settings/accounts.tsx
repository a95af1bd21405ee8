import { escapeLine } from "@lyra/platform";
import type { ServerIdentity } from "@lyra/runtime";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { ApiError, call, type Input, type Output } from "../api.ts";
import { named, type Phrase, t } from "../text/translate.ts";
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

const CERTIFICATE_PROBLEMS: Record<string, Phrase> = {
  "self-signed": "Its certificate is self-signed.",
  "from an unknown authority": "Its certificate is from an unknown authority.",
  expired: "Its certificate has expired.",
  "issued for another host": "Its certificate was issued for another host.",
};

/** What the owner has trusted on the way to a login that has not worked yet, so that a retry does not ask again. */
const trusted = new Set<string>();

/** Logs in, and again each time that the owner trusts a server that was not known. */
async function trusting<Result>(logIn: (trusted: string[]) => Promise<Result>): Promise<Result> {
  try {
    const result = await logIn([...trusted]);
    trusted.clear();
    return result;
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "rejected" && error.content)) throw error;
    const { address, fingerprint, pinned, problem } = error.content as ServerIdentity;
    const title = t(pinned ? "The identity of {} has changed" : "Trust {}?", address);
    const advice = t(
      pinned
        ? "Someone may be listening in. Go on only if you changed it yourself."
        : "Compare this fingerprint with the server's own.",
    );
    const text = [problem && named(CERTIFICATE_PROBLEMS, problem), advice].filter(Boolean).join("\n\n");
    if (!(await confirm({ title, text, code: fingerprint, action: t("Trust") }))) throw error;
    trusted.add(`${address} ${fingerprint}`);
    return trusting(logIn);
  }
}

type Account = Output<"accounts/list">[number];
type Kind = keyof typeof EXAMPLES;

const kindOf = ({ url }: Account): Kind => (/^imap/.test(url) ? "mail" : /^(ssh|sftp)/.test(url) ? "ssh" : "files");
/** It outlives the form, as what was typed does. */
const newKind = signal<Kind>("mail");

interface FormProps {
  account?: Account;
  kind: Kind;
  done(work: Promise<unknown>): unknown;
}

function AccountForm({ account, kind, done }: FormProps): VNode {
  const saved = account && !account.lacksSecret;
  async function logIn(values: Input<"accounts/add">, signal: AbortSignal): Promise<void> {
    const id = account?.id ?? values.id.trim();
    const name = account ? "accounts/edit" : "accounts/add";
    const stored = await trusting((trusted) => call(name, { ...values, id, trusted }, signal));
    if (stored.id.toLowerCase() !== id.toLowerCase()) say(t("{} was taken, so it is saved as {}.", id, stored.id));
  }
  return (
    <Form<Input<"accounts/add">>
      draft={`account ${kind} ${account?.id ?? ""} ${account?.url}`}
      action={t("Log in and save")}
      onSubmit={(values, signal) => done(logIn(values, signal))}
    >
      {!account && <Field name="id" required label={t("A short name")} />}
      <Field name="url" required label={t("Address")} hint={EXAMPLES[kind]} initial={account?.shown.url} />
      <Field
        name="password"
        kind="password"
        label={t("Password")}
        hint={
          saved
            ? t("Leave it empty to keep the saved one. Another server needs it again.")
            : kind === "mail"
              ? t("Most providers want an app password here.")
              : undefined
        }
      />
      {kind === "mail" && (
        <Field
          name="smtp"
          label={t("Sending server (optional)")}
          hint="smtps://smtp.example.com"
          initial={account?.shown.smtp}
        />
      )}
      {kind === "ssh" && <Field name="privateKey" lines={3} label={t("Private key (optional)")} />}
      {kind === "ssh" && <Field name="passphrase" kind="password" label={t("Passphrase (optional)")} />}
    </Form>
  );
}

/** Each kind has a form of its own, so that no password that was typed for one server reaches another. */
function NewAccount({ done }: Pick<FormProps, "done">): VNode {
  return (
    <>
      <Choice
        label={t("Kind")}
        value={newKind.value}
        onChange={(chosen) => (newKind.value = chosen)}
        options={[
          ["mail", t("Email")],
          ["ssh", "SSH"],
          ["files", t("Files")],
        ]}
      />
      <AccountForm key={newKind.value} kind={newKind.value} done={done} />
    </>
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
      row={({ id, shown, unverified, lacksSecret }) => ({
        title: id,
        detail: (
          <>
            {escapeLine(shown.url)}{" "}
            {(lacksSecret || unverified) && (
              <Badge tone="warn">{t(lacksSecret ? "Needs its password" : "Not tried yet")}</Badge>
            )}
          </>
        ),
        controls: <Button look="quiet" label={t("Test")} onClick={() => test(id)} />,
      })}
      remove={({ id }) => call("accounts/remove", { id })}
      addLabel={t("Add an account")}
      editable
      nameOf={({ id }) => id}
      form={(done, account) =>
        account ? <AccountForm account={account} kind={kindOf(account)} done={done} /> : <NewAccount done={done} />
      }
    />
  );
}
