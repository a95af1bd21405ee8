import type { VNode } from "preact";
import { call, type Output } from "../api.ts";
import { href } from "../route.ts";
import { t } from "../text/translate.ts";
import { Badge, Button } from "../ui/controls.tsx";
import { List, Row } from "../ui/layout.tsx";
import { type Loading, useApi } from "../ui/loading.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { Collection } from "./collection.tsx";
import { ModelEdit } from "./model-edit.tsx";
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

export function Models(): VNode {
  const models = useApi("models/list", {});
  return (
    <Collection
      title={t("Models")}
      items={{ ...models, data: models.data?.profiles }}
      empty={["chat", t("No model is saved yet.")]}
      row={({ name, model, active, inUse }) => ({
        title: name,
        detail: model,
        controls: active ? (
          <Badge tone={inUse ? "good" : "warn"}>{t(inUse ? "In use" : "Overridden")}</Badge>
        ) : (
          <Button look="quiet" label={t("Use")} onClick={() => models.reload(call("models/use", { name }))} />
        ),
      })}
      remove={({ name }) => call("models/remove", { name })}
      addLabel={t("Add a model")}
      editable
      note={<Overridden models={models} />}
      form={(done, profile) => (profile ? <ModelEdit profile={profile} onDone={done} /> : <ModelSetUp onDone={done} />)}
    />
  );
}
