import { formatBytes } from "@lyra/tool-schemas/internal";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { call, type Input, type Output } from "../api.ts";
import { t } from "../text/translate.ts";
import { Code, ProgressView } from "../ui/code.tsx";
import { Badge, Button, Choice, Problem } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { List, Row } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";

type Provider = Output<"models/providers">[number];

const labelOf = ({ label }: Provider): string =>
  label.replace("(China)", t("(China)")).replace("(international)", t("(international)"));

/** Aborts once the form is gone, so that a try which was walked away from saves nothing. */
export function useLeaving(): AbortSignal {
  const [leaving] = useState(() => new AbortController());
  useEffect(() => () => leaving.abort(), []);
  return leaving.signal;
}

/** Asks where the model is and for its key, then which of those on offer to use. */
function Hosted({ provider, onDone }: { provider?: Provider; onDone(): unknown }): VNode {
  const [api, setApi] = useState(provider?.api ?? "openai-chat");
  const formats = useApi("models/formats", {}, "once").data ?? [];
  const leaving = useLeaving();
  const [found, setFound] = useState<{ endpoint: Input<"models/offered">; ids: string[]; problem?: string }>();

  async function list({
    baseUrl = provider?.baseUrl ?? "",
    apiKey,
  }: {
    baseUrl?: string;
    apiKey?: string;
  }): Promise<void> {
    const endpoint = { api, baseUrl: baseUrl.trim(), apiKey };
    try {
      setFound({ endpoint, ids: await call("models/offered", endpoint) });
    } catch (error) {
      // Some providers list nothing and still answer, so the trial has the last word.
      setFound({ endpoint, ids: [], problem: (error as Error).message });
    }
  }

  if (!found) {
    return (
      <Form key="endpoint" action={t("Continue")} onSubmit={list}>
        {!provider && <Field name="baseUrl" required label={t("Base URL")} hint="https://example.com/v1" />}
        {!provider && (
          <Choice
            label={t("Its API (most speak OpenAI Chat)")}
            value={api}
            onChange={setApi}
            options={formats.map((format) => [format.api, format.label.replace("OpenAI ", "")])}
          />
        )}
        <Field
          name="apiKey"
          kind="password"
          label={t("API key")}
          hint={t("Leave it empty if none is needed, or Lyra has it already.")}
        />
      </Form>
    );
  }
  const { endpoint, ids, problem } = found;
  const name = provider?.name ?? endpoint.baseUrl.split("/")[2] ?? endpoint.baseUrl;
  const usual = ids.length === 0 || ids.includes(provider?.model ?? "") ? provider?.model : ids[0];
  return (
    <Form<{ model: string }>
      key="model"
      action={t("Try it and save")}
      onSubmit={({ model }) => call("models/add", { ...endpoint, provider: name, model }, leaving).then(() => onDone())}
    >
      {problem && <Problem text={problem} />}
      <Field
        name="model"
        list="offered"
        required
        label={t("Model")}
        initial={usual}
        hint={ids.length > 1 ? t("Clear it to see all {} on offer.", ids.length) : undefined}
      />
      <datalist id="offered">
        {ids.map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
    </Form>
  );
}

function OnDevice({ onDone }: { onDone(): unknown }): VNode {
  const plan = useApi("local/plan", {}, "once");
  const state = useApi("local/state", {}, 700);
  const { progress, error } = state.data ?? {};
  const underWay = useRef(false);
  useEffect(() => {
    if (underWay.current && state.data && !progress && !error) onDone();
    if (state.data) underWay.current = !!progress;
  }, [state.data]);

  if (progress) {
    return (
      <>
        <ProgressView progress={progress} />
        <small>{t("This goes on if you leave.")}</small>
        <Button label={t("Stop")} onClick={() => call("local/stop", {})} />
      </>
    );
  }
  return (
    <Loaded from={plan}>
      {({ model, source, install, download, refused }) => (
        <>
          <p>
            {t(
              "{} will run on this device. It is private and free, but slower and less able than a hosted model.",
              model,
            )}
          </p>
          {refused.length > 0 && <small>{t("These better models could not be had: {}", refused.join(", "))}</small>}
          {download && <p>{t("It downloads {}.", `${formatBytes(download.bytes)} (${download.from})`)}</p>}
          {install && <p>{t("It first runs:")}</p>}
          {install && <Code text={install} />}
          {error && <Problem text={error} />}
          <Button
            look="primary"
            label={t("Set it up")}
            onClick={() => state.reload(call("local/start", { source }).then(() => (underWay.current = true)))}
          />
        </>
      )}
    </Loaded>
  );
}

export function ModelSetUp({ onDone }: { onDone(): unknown }): VNode {
  const providers = useApi("models/providers", {}, "once");
  const [chosen, setChosen] = useState<Provider | "device" | "url">();
  if (chosen) {
    const provider = typeof chosen === "object" ? chosen : undefined;
    return (
      <>
        <h2 class="step">
          {provider ? labelOf(provider) : t(chosen === "url" ? "Any compatible URL" : "On this device")}
        </h2>
        {chosen === "device" ? <OnDevice onDone={onDone} /> : <Hosted provider={provider} onDone={onDone} />}
        <Button look="quiet" label={t("Back")} onClick={() => setChosen(undefined)} />
      </>
    );
  }
  const row = (provider: Provider): VNode => (
    <Row
      key={provider.name}
      icon={provider.keyVariables.length > 0 ? "key" : "terminal"}
      title={labelOf(provider)}
      detail={provider.ready && <Badge tone="good">{t("Found here")}</Badge>}
      open={() => setChosen(provider)}
    />
  );
  return (
    <Loaded from={providers}>
      {(all) => (
        <List>
          {[
            ...all.filter(({ ready }) => ready).map(row),
            <Row
              key="device"
              icon="phone"
              title={t("On this device")}
              detail={t("No account needed")}
              open={() => setChosen("device")}
            />,
            ...all.filter(({ ready }) => !ready).map(row),
            <Row key="url" icon="globe" title={t("Any compatible URL")} open={() => setChosen("url")} />,
          ]}
        </List>
      )}
    </Loaded>
  );
}
