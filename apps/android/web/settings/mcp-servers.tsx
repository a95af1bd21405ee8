import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call, type Input, type Output } from "../api.ts";
import { t } from "../text/translate.ts";
import { Badge, Button } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { say } from "../ui/messages.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { Collection } from "./collection.tsx";

function Returned({ name }: { name: string }): VNode {
  return (
    <Loaded from={useApi("mcp/signed-in", { name }, "once")}>{() => <p role="status">{t("Signed in.")}</p>}</Loaded>
  );
}

/** A link and no pop-up, so that the person sees where it leads, and the Android app hands it to the browser. */
function SignIn({ name, url, onClose }: { name: string; url: string; onClose(): void }): VNode {
  return (
    <Sheet title={t("Sign in to {}", name)} onClose={onClose}>
      <p>{t("Sign in on the provider's page, then come back here.")}</p>
      <a class="button primary" href={url} target="_blank" rel="noopener noreferrer">
        {t("Open {}", new URL(url).host)}
      </a>
      <Returned name={name} />
    </Sheet>
  );
}

type Server = Output<"mcp/list">[number];

function ServerEdit({ server, done }: { server: Server; done(work: Promise<unknown>): unknown }): VNode {
  const { name, typed, lacksSecret } = server;
  return (
    <Form<Omit<Input<"mcp/edit">, "name">>
      draft={`mcp ${name} ${JSON.stringify(typed)}`}
      action={t("Save")}
      onSubmit={(values) => done(call("mcp/edit", { ...values, name }))}
    >
      {JSON.stringify(typed).includes("[secret]") && (
        <p>
          {t(
            lacksSecret
              ? "Its keys are not saved. Put the real value in the place of each [secret]."
              : "Leave [secret] as it is to keep the saved value.",
          )}
        </p>
      )}
      <Field
        name="server"
        lines={3}
        required
        label={t("url" in server ? "Address" : "Its command")}
        hint={t("Changing this ends its sign-in and its standing rules.")}
        initial={typed.server}
      />
      {"url" in server ? (
        <Field
          name="headers"
          lines={3}
          label={t("Extra headers")}
          hint={t("One on each line, as Name: value")}
          initial={typed.headers}
        />
      ) : (
        <Field
          name="env"
          lines={3}
          label={t("Variables")}
          hint={t("One on each line, as NAME=value")}
          initial={typed.env}
        />
      )}
    </Form>
  );
}

export function McpServers(): VNode {
  const servers = useApi("mcp/list", {});
  const [signing, setSigning] = useState<{ name: string; url: string }>();
  const test = (name: string): Promise<void> =>
    servers.reload(call("mcp/test", { name })).then(() => say(t("It works.")));
  const signIn = async (name: string): Promise<void> => setSigning({ name, url: await call("mcp/sign-in", { name }) });
  const add = async (values: Input<"mcp/add">): Promise<void> =>
    say(t("Saved as {}", (await call("mcp/add", values)).join(", ")));
  function close(): Promise<void> {
    setSigning(undefined);
    return servers.reload(call("mcp/stop-sign-in", {}));
  }
  return (
    <>
      <Collection
        title={t("MCP servers")}
        items={servers}
        empty={["plug", t("MCP servers give Lyra more tools. They ask for your yes like any other.")]}
        row={(server) => ({
          title: server.name,
          detail: (
            <>
              {server.lacksSecret ? (
                <Badge tone="warn">{t("Needs its key")}</Badge>
              ) : server.tools ? (
                t("Tools: {}", server.tools.length)
              ) : (
                t("Not tried yet")
              )}
              {` · ${server.typed.server}`}
            </>
          ),
          controls: !server.lacksSecret && (
            <span class="row-actions">
              <Button look="quiet" label={t("Test")} onClick={() => test(server.name)} />
              {"url" in server && <Button look="quiet" label={t("Sign in")} onClick={() => signIn(server.name)} />}
            </span>
          ),
        })}
        remove={({ name }) => call("mcp/remove", { name })}
        addLabel={t("Add a server")}
        editable
        nameOf={({ name }) => name}
        form={(done, server) =>
          server ? (
            <ServerEdit server={server} done={done} />
          ) : (
            <Form<Input<"mcp/add">> draft="mcp" action={t("Add")} onSubmit={(values) => done(add(values))}>
              <Field
                name="server"
                lines={6}
                required
                label={t("Its URL, its command, or the JSON from its README")}
                hint={t("A command in it runs with all your rights.")}
              />
              <Field name="name" label={t("Name (optional)")} />
            </Form>
          )
        }
      />
      {signing && <SignIn {...signing} onClose={close} />}
    </>
  );
}
