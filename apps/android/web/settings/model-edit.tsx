import type { VNode } from "preact";
import { call, type Output } from "../api.ts";
import { t } from "../text/translate.ts";
import { Choice } from "../ui/controls.tsx";
import { Field, Form, fieldError, Select, usePicked } from "../ui/form.tsx";
import { ApiChoice, SignIn } from "./model-set-up.tsx";

export type Profile = Output<"models/list">["profiles"][number];
type Typed = Partial<Record<"name" | "model" | "baseUrl" | "apiKey" | "temperature" | "headers", string>>;
type Picked = { api: Profile["api"]; effort: NonNullable<Profile["reasoning"]> | "default"; fallback: string };

const REQUEST_FIELDS = ["model", "baseUrl", "apiKey", "temperature", "headers"] as const;

export const isFile = ({ baseUrl }: Profile): boolean => baseUrl.startsWith("file:");

function temperatureOf(typed?: string): number | null {
  const temperature = typed?.trim() ? Number(typed.normalize("NFKC").replace(",", ".")) : null;
  if (temperature === null || (temperature >= 0 && temperature <= 2)) return temperature;
  throw fieldError("temperature", t("The temperature is a number from 0 to 2."));
}

function headersHint({ headers = {}, lacks }: Profile): string {
  if (lacks.headers.length > 0) return t("Not saved: {}. Enter each again, as Name: value", lacks.headers.join(", "));
  const sent = Object.keys(headers).join(", ");
  return sent ? t("Saved: {}. A name and a colon alone removes one.", sent) : t("One on each line, as Name: value");
}

function RequestFields({
  profile,
  picked,
  pick,
}: {
  profile: Profile;
  picked: Picked;
  pick(change: Partial<Picked>): void;
}): VNode {
  return (
    <>
      <Field name="model" required label={t("Model")} initial={profile.model} />
      <Field name="baseUrl" required label={t("Base URL")} initial={profile.baseUrl} />
      <ApiChoice value={picked.api} onChange={(api) => pick({ api })} />
      <Field
        name="apiKey"
        kind="password"
        label={t("API key")}
        hint={t(
          profile.lacks.key
            ? "No key is saved."
            : "Leave it empty to keep the present one. Another address needs it again.",
        )}
      />
      <Choice
        label={t("Reasoning effort")}
        value={picked.effort}
        onChange={(effort) => pick({ effort })}
        options={[
          ["default", t("Its own")],
          ["low", t("Low")],
          ["medium", t("Medium")],
          ["high", t("High")],
        ]}
      />
      <Field name="temperature" label={t("Temperature")} initial={profile.temperature?.toString()} />
      <Field name="headers" lines={2} label={t("Extra headers")} hint={headersHint(profile)} />
    </>
  );
}

export function ModelEdit({ profile, onDone }: { profile: Profile; onDone(): unknown }): VNode {
  const { name, model, baseUrl, api, reasoning, fallback = "", fallbacks } = profile;
  const initial: Typed = { name, model, baseUrl, temperature: profile.temperature?.toString() };
  const draft = `edit ${JSON.stringify([initial, api, reasoning, fallback])}`;
  const [picked, pick] = usePicked<Picked>(draft, { api, effort: reasoning ?? "default", fallback });

  /** A new name or fallback alone is saved untried, as it must be while the provider is down. */
  function tries(typed: Typed): boolean {
    if (isFile(profile)) return false;
    const differs = (field: keyof Typed): boolean => (typed[field] ?? "") !== (initial[field] ?? "");
    if (REQUEST_FIELDS.some(differs) || picked.api !== api || picked.effort !== (reasoning ?? "default")) return true;
    return !differs("name") && picked.fallback === fallback;
  }

  async function save(typed: Typed, signal: AbortSignal): Promise<void> {
    const requests = tries(typed) && {
      model: typed.model?.trim(),
      baseUrl: typed.baseUrl,
      apiKey: typed.apiKey,
      headers: typed.headers,
      api: picked.api,
      reasoning: picked.effort === "default" ? null : picked.effort,
      temperature: temperatureOf(typed.temperature),
    };
    await call("models/edit", { ...requests, name, newName: typed.name, fallback: picked.fallback || null }, signal);
    onDone();
  }

  const others = [...new Set([fallback, ...fallbacks])].filter(Boolean);
  return (
    <>
      {profile.signsIn && profile.lacks.key && <SignIn baseUrl={baseUrl} label={new URL(baseUrl).host} />}
      <Form<Typed>
        draft={draft}
        action={(typed) => t(tries({ ...initial, ...typed }) ? "Try it and save" : "Save")}
        onSubmit={save}
      >
        <Field name="name" required label={t("Name")} initial={name} />
        {!isFile(profile) && <RequestFields profile={profile} picked={picked} pick={pick} />}
        <Select
          name="fallback"
          label={t("Fallback")}
          hint={t(
            others.length > 0
              ? "It takes over for the rest of a run while this one is down, and is sent the conversation."
              : "Add another model to fall back to. One on this device falls back only to another here.",
          )}
          value={picked.fallback}
          options={[["", t("No fallback")], ...others.map((other): [string, string] => [other, other])]}
          onChange={(fallback) => pick({ fallback })}
        />
      </Form>
    </>
  );
}
