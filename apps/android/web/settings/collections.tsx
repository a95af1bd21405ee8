import { escapeLine } from "@lyra/tool-schemas/internal";
import type { VNode } from "preact";
import { ApiError, call, type Input } from "../api.ts";
import { encode } from "../chat/draft.ts";
import { t, when } from "../text/translate.ts";
import { visible } from "../ui/code.tsx";
import { Button } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { useApi } from "../ui/loading.tsx";
import { confirm, say } from "../ui/messages.tsx";
import { Collection } from "./collection.tsx";

export function McpServers(): VNode {
  const servers = useApi("mcp/list", {});
  const test = (name: string): Promise<void> =>
    servers.reload(call("mcp/test", { name })).then(() => say(t("It works.")));
  return (
    <Collection
      title={t("MCP servers")}
      items={servers}
      empty={["plug", t("MCP servers give Lyra more tools. They ask for your yes like any other.")]}
      row={(server) => ({
        title: server.name,
        detail: `${server.tools ? t("Tools: {}", server.tools.length) : t("Not tried yet")} · ${"url" in server ? server.url : [server.command, ...(server.args ?? [])].join(" ")}`,
        controls: <Button look="quiet" label={t("Test")} onClick={() => test(server.name)} />,
      })}
      remove={({ name }) => call("mcp/remove", { name })}
      addLabel={t("Add a server")}
      form={(done) => (
        <Form<Input<"mcp/add">> action={t("Add")} onSubmit={(values) => done(call("mcp/add", values))}>
          <Field
            name="server"
            lines={6}
            required
            label={t("Its URL, or the JSON from its README")}
            hint={t("A command in it runs with all your rights.")}
          />
          <Field name="name" label={t("Name (optional)")} />
        </Form>
      )}
    />
  );
}

export function Memories(): VNode {
  return (
    <Collection
      editable
      title={t("Memories")}
      items={useApi("memories/list", {})}
      empty={["bookmark", t("What Lyra should remember in every conversation.")]}
      row={({ content, category, updated }) => ({
        title: visible(content),
        detail: [escapeLine(category), when(updated)].filter(Boolean).join(" · "),
      })}
      remove={({ id }) => call("memories/delete", { id })}
      addLabel={t("Add a memory")}
      form={(done, memory) => (
        <Form<{ content: string }>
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

async function addSkill(file: File): Promise<void> {
  const zip = { name: file.name, data: await encode(file) };
  await call("skills/add", { zip, replace: false }).catch(async (error) => {
    if (!(error instanceof ApiError && error.code === "exists")) throw error;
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
        <Form<{ file: File }> action={t("Add")} onSubmit={({ file }) => done(addSkill(file))}>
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
      row={(site) => ({ title: site })}
      remove={(site) => call("blocklist/remove", { site })}
      addLabel={t("Block a site")}
      form={(done) => (
        <Form<Input<"blocklist/add">> action={t("Add")} onSubmit={(values) => done(call("blocklist/add", values))}>
          <Field name="sites" required label={t("Site")} hint={t("example.com, or *.example.com for its subdomains")} />
        </Form>
      )}
    />
  );
}
