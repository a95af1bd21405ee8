import { escapeLine } from "@lyra/platform";
import type { VNode } from "preact";
import { ApiError, call, type Input } from "../api.ts";
import { t, when } from "../text/translate.ts";
import { upload } from "../transfer.ts";
import { visible } from "../ui/code.tsx";
import { Field, Form, fieldError } from "../ui/form.tsx";
import { useApi } from "../ui/loading.tsx";
import { confirm } from "../ui/messages.tsx";
import { Collection } from "./collection.tsx";

export function Memories(): VNode {
  return (
    <Collection
      editable
      title={t("Memories")}
      items={useApi("memories/list", {})}
      empty={["bookmark", t("What Lyra should remember in every conversation.")]}
      row={({ content, category, updated }) => ({
        title: visible(content),
        detail: [category !== "other" && escapeLine(category), when(updated)].filter(Boolean).join(" · "),
      })}
      remove={({ id }) => call("memories/delete", { id })}
      addLabel={t("Add a memory")}
      form={(done, memory) => (
        <Form<{ content: string }>
          draft={`memory ${memory?.id} ${memory?.updated}`}
          action={t("Save")}
          onSubmit={({ content }) => done(call("memories/save", { id: memory?.id, content }))}
        >
          <Field
            name="content"
            kind="text"
            lines={4}
            required
            label={t("What to remember")}
            initial={memory?.content}
          />
        </Form>
      )}
    />
  );
}

async function addSkill(file: File, signal: AbortSignal): Promise<void> {
  const zip = await upload(file, { signal });
  await call("skills/add", { zip, replace: false }).catch(async (error) => {
    if (!(error instanceof ApiError && error.code === "exists")) throw fieldError("file", error.message);
    if (await confirm({ title: t("Replace the skill of that name?"), text: file.name, action: t("Replace") }))
      await call("skills/add", { zip, replace: true });
  });
}

export function Skills(): VNode {
  return (
    <Collection
      title={t("Skills")}
      items={useApi("skills/list", {})}
      empty={["book", t("A skill teaches Lyra how to do one kind of task.")]}
      row={({ name, description }) => ({ title: escapeLine(name), detail: visible(description) })}
      remove={({ id }) => call("skills/remove", { id })}
      addLabel={t("Add a skill")}
      form={(done) => (
        <Form<{ file: File }> action={t("Add")} onSubmit={({ file }, signal) => done(addSkill(file, signal))}>
          <Field
            name="file"
            kind="file"
            accept=".zip"
            required
            label={t("A zip with a SKILL.md in it")}
            hint={t("Lyra will follow it, so add only what you trust.")}
          />
        </Form>
      )}
    />
  );
}

export function Blocklist(): VNode {
  return (
    <Collection
      title={t("Blocklist")}
      items={useApi("blocklist/list", {})}
      empty={["block", t("Lyra's web tools never contact the sites listed here.")]}
      row={({ site, itself, subdomains }) => ({
        title: site,
        detail: t(subdomains ? (itself ? "With its subdomains" : "Only its subdomains") : "Only this host"),
      })}
      remove={({ site }) => call("blocklist/remove", { site })}
      addLabel={t("Block a site")}
      form={(done) => (
        <Form<Input<"blocklist/add">>
          draft="blocklist"
          action={t("Add")}
          onSubmit={(values) => done(call("blocklist/add", values))}
        >
          <Field
            name="sites"
            required
            label={t("Site")}
            hint={t("example.com also blocks www.example.com and its other subdomains.")}
          />
        </Form>
      )}
    />
  );
}

export function SignIns(): VNode {
  return (
    <Collection
      title={t("Website sign-ins")}
      items={useApi("sign-ins/list", {})}
      empty={["key", t("The sites that you choose to stay signed in to, in Lyra's browser, are listed here.")]}
      row={(site) => ({ title: site })}
      remove={(site) => call("sign-ins/forget", { site })}
    />
  );
}
