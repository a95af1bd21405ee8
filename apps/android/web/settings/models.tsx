import { escapeLine } from "@lyra/platform";
import type { VNode } from "preact";
import { call, type Output } from "../api.ts";
import { href } from "../route.ts";
import { t } from "../text/translate.ts";
import { Badge, Button } from "../ui/controls.tsx";
import { List, Row } from "../ui/layout.tsx";
import { type Loading, useApi } from "../ui/loading.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { Collection } from "./collection.tsx";
import { isFile, ModelEdit, type Profile } from "./model-edit.tsx";
import { ModelSetUp } from "./model-set-up.tsx";

function Overridden({ models }: { models: Loading<Output<"models/list">> }): VNode | null {
  const { current, profiles = [] } = models.data ?? {};
  if (!current || profiles.some(({ inUse }) => inUse)) return null;
  return <p>{t("An environment variable has chosen {}.", current.model)}</p>;
}

export function ModelPicker({ models, onClose }: { models: Loading<Output<"models/list">>; onClose(): void }): VNode {
  const { profiles = [] } = models.data ?? {};
  return (
    <Sheet title={t("Model")} onClose={onClose}>
      <Overridden models={models} />
      <List>
        {[
          ...profiles.map(({ name, model, inUse }) => (
            <Row
              key={name}
              title={model}
              detail={name}
              open={() => models.reload(call("models/use", { name })).then(onClose)}
            >
              {inUse ? <Badge tone="good">{t("In use")}</Badge> : <span />}
            </Row>
          )),
          <Row key="" icon="settings" title={t("Add or remove models")} open={href("settings", "models")} />,
        ]}
      </List>
    </Sheet>
  );
}

function Facts({ profile: { model, fallback, lacks } }: { profile: Profile }): VNode {
  return (
    <>
      {[model, fallback && t("Falls back to {}", fallback), lacks.key === "absent" && t("No key")]
        .filter(Boolean)
        .join(" · ")}{" "}
      {lacks.key === "needed" && <Badge tone="warn">{t("Needs its key")}</Badge>}{" "}
      {lacks.headers.length > 0 && <Badge tone="warn">{t("Needs its headers")}</Badge>}
    </>
  );
}

function removalNote(profile: Profile, all: Profile[], tasks: Output<"schedules/list">["tasks"] = []): string {
  const paused = tasks.filter(({ model, enabled }) => enabled && model === profile.name).map(({ title }) => title);
  const next = all.find(({ name }) => name !== profile.name);
  const leaning = all.filter(({ fallback }) => fallback === profile.name).map(({ name }) => name);
  return [
    profile.active &&
      (next
        ? t("It is in use. Lyra will use {} instead, at {}.", next.name, next.baseUrl.split("/")[2] || t("This device"))
        : t("It is in use, and no other model is saved.")),
    leaning.length > 0 && t("No fallback will be left for: {}", leaning.join(", ")),
    paused.length > 0 && t("These schedules use it, and will be paused: {}", escapeLine(paused.join(", "))),
    isFile(profile) && t("If Lyra downloaded it, the download is deleted too."),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function Models(): VNode {
  const models = useApi("models/list", {});
  const schedules = useApi("schedules/list", {});
  // The list waits for them, so that no removal is confirmed without a word of its schedules.
  const profiles = (schedules.data ?? schedules.error) && models.data?.profiles;
  return (
    <Collection
      title={t("Models")}
      items={{ ...models, data: profiles }}
      empty={["chat", t("No model is saved yet.")]}
      row={(profile) => ({
        title: profile.name,
        detail: <Facts profile={profile} />,
        controls: profile.active ? (
          <Badge tone={profile.inUse ? "good" : "warn"}>{t(profile.inUse ? "In use" : "Overridden")}</Badge>
        ) : (
          <Button
            look="quiet"
            label={t("Use")}
            onClick={() => models.reload(call("models/use", { name: profile.name }))}
          />
        ),
      })}
      remove={({ name }) => call("models/remove", { name })}
      addLabel={t("Add a model")}
      editable
      nameOf={({ name }) => name}
      removalNote={(profile) => removalNote(profile, profiles ?? [], schedules.data?.tasks)}
      note={<Overridden models={models} />}
      form={(done, profile) => (profile ? <ModelEdit profile={profile} onDone={done} /> : <ModelSetUp onDone={done} />)}
    />
  );
}
