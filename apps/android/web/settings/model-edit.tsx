import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call, type Output } from "../api.ts";
import { t } from "../text/translate.ts";
import { Choice } from "../ui/controls.tsx";
import { Field, Form, fieldError } from "../ui/form.tsx";
import { ApiChoice } from "./model-set-up.tsx";

type Profile = Output<"models/list">["profiles"][number];
type Typed = { model: string; baseUrl: string; apiKey?: string; temperature?: string; headers?: string };

export function ModelEdit({ profile, onDone }: { profile: Profile; onDone(): unknown }): VNode {
  const [effort, setEffort] = useState<NonNullable<Profile["reasoning"]> | "default">(profile.reasoning ?? "default");
  const [api, setApi] = useState(profile.api);
  const sent = Object.keys(profile.headers ?? {}).join(", ");

  async function save({ temperature: typed, ...rest }: Typed, signal: AbortSignal): Promise<void> {
    const temperature = typed?.trim() ? Number(typed.replace(",", ".")) : null;
    if (temperature !== null && !(temperature >= 0 && temperature <= 2)) {
      throw fieldError("temperature", t("The temperature is a number from 0 to 2."));
    }
    const reasoning = effort === "default" ? null : effort;
    await call("models/edit", { ...rest, name: profile.name, api, reasoning, temperature }, signal);
    onDone();
  }

  if (profile.baseUrl.startsWith("file:")) return <p>{t("This model runs on this device, and has nothing to set.")}</p>;
  return (
    <Form<Typed> draft={`edit ${JSON.stringify(profile)}`} action={t("Try it and save")} onSubmit={save}>
      <Field name="model" required label={t("Model")} initial={profile.model} />
      <Field name="baseUrl" required label={t("Base URL")} initial={profile.baseUrl} />
      <ApiChoice value={api} onChange={setApi} />
      <Field
        name="apiKey"
        kind="password"
        label={t("API key")}
        hint={t("Leave it empty to keep the saved one. Another server needs it again.")}
      />
      <Choice
        label={t("Reasoning effort")}
        value={effort}
        onChange={setEffort}
        options={[
          ["default", t("Its own")],
          ["low", t("Low")],
          ["medium", t("Medium")],
          ["high", t("High")],
        ]}
      />
      <Field name="temperature" label={t("Temperature")} initial={profile.temperature?.toString()} />
      <Field
        name="headers"
        lines={2}
        label={t("Extra headers")}
        hint={
          sent ? t("Saved: {}. A name and a colon alone removes one.", sent) : t("One on each line, as Name: value")
        }
      />
    </Form>
  );
}
