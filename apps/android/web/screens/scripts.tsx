// `#/scripts` and `#/scripts/NAME`. Other apps can open these addresses, so only a tap here runs anything.
import { escapeLine } from "@lyra/platform";
import type { VNode } from "preact";
import { call } from "../api.ts";
import { runScript } from "../chat/saved-scripts.tsx";
import { conversation, go, href } from "../route.ts";
import { t } from "../text/translate.ts";
import { Code, visible } from "../ui/code.tsx";
import { Button } from "../ui/controls.tsx";
import { Fold } from "../ui/fold.tsx";
import { Field, Form } from "../ui/form.tsx";
import { List, Row, Screen } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { confirm } from "../ui/messages.tsx";

function ScriptList(): VNode {
  const scripts = useApi("scripts/list", {});
  return (
    <Screen title={t("Saved scripts")} back={href("chat", conversation.value)}>
      <Loaded from={scripts}>
        {(all) => (
          <List empty={["play", t("No scripts yet. When one has done a job in a chat, save it to run it again.")]}>
            {all.map(({ name, description }) => (
              <Row key={name} title={name} detail={escapeLine(description)} open={href("scripts", name)}>
                <Button look="bare" icon="play" label={t("Run {}", name)} onClick={() => runScript(name)} />
              </Row>
            ))}
          </List>
        )}
      </Loaded>
    </Screen>
  );
}

async function remove(name: string): Promise<void> {
  if (!(await confirm({ title: t("Delete this script for good?"), text: name, action: t("Delete") }))) return;
  await call("scripts/remove", { name });
  go("scripts");
}

/** The launcher asks the person, and tells nobody the answer. */
function addShortcut(name: string): void {
  if (!window.LyraShell?.addShortcut?.(name)) throw new Error(t("This home screen takes no shortcuts."));
}

function OneScript({ typed }: { typed: string }): VNode {
  const script = useApi("scripts/get", { name: typed });
  return (
    <Screen title={script.data?.name ?? t("Saved scripts")} back={href("scripts")}>
      <Loaded from={script}>
        {({ name, description, code }) => (
          <>
            {description && <p class="verbatim">{visible(description)}</p>}
            <small>
              {t("You see what it would change before anything does. In a chat, type /{} to run it.", name)}
            </small>
            <Form<{ input?: string }> action={t("Run")} onSubmit={({ input }) => runScript(name, input)}>
              {/\binput\b/.test(code) && (
                <Field name="input" label={t("Input (optional)")} hint={t("JSON, such as {}", '{"days":30}')} />
              )}
            </Form>
            <Fold kind="reasoning" summary={t("Its code")}>
              <Code text={code} />
            </Fold>
            {window.LyraShell?.addShortcut && (
              <Button icon="phone" label={t("Add to home screen")} onClick={() => addShortcut(name)} />
            )}
            <Button icon="trash" label={t("Delete")} onClick={() => remove(name)} />
          </>
        )}
      </Loaded>
    </Screen>
  );
}

export function Scripts({ path: [name] }: { path: string[] }): VNode {
  return name ? <OneScript key={name} typed={name} /> : <ScriptList />;
}
