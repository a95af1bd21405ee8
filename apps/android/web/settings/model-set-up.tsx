import { formatBytes } from "@lyra/platform";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { call, type Input, type Output } from "../api.ts";
import { t } from "../text/translate.ts";
import { explained } from "../text/words.ts";
import { Code, ProgressView } from "../ui/code.tsx";
import { Badge, Button, Choice, Problem } from "../ui/controls.tsx";
import { Field, Form, fieldError, KEEP_DRAFT, usePicked } from "../ui/form.tsx";
import { List, Row } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";

type Provider = Output<"models/providers">[number];

const labelOf = ({ label }: Provider): string =>
  label.replace("(China)", t("(China)")).replace("(international)", t("(international)"));

type Api = Input<"models/offered">["api"];

export function ApiChoice(choice: { value: Api; onChange(api: Api): void }): VNode {
  const formats = useApi("models/formats", {}, "once").data ?? [];
  const options = formats.map(({ api, label }): [Api, string] => [api, label.replace("OpenAI ", "")]);
  return <Choice label={t("Its API (most speak OpenAI Chat)")} options={options} {...choice} />;
}

/** A link and no pop-up, so that the person sees where it leads, and the Android app hands it to the browser. */
function AtProvider({ baseUrl, url, onAgain }: { baseUrl: string; url: string; onAgain(): unknown }): VNode {
  const { data: signedIn, error } = useApi("models/signed-in", { baseUrl }, "once");
  if (signedIn) return <p role="status">{t("Signed in. Go on below, and leave the key empty.")}</p>;
  if (error?.code) {
    return (
      <>
        <Problem text={error.message} />
        <Button label={t("Sign in")} onClick={onAgain} />
      </>
    );
  }
  return (
    <>
      <p>{t("Sign in on the provider's page, then come back here.")}</p>
      <a class="button primary" href={url} target="_blank" rel="noopener noreferrer">
        {t("Open {}", new URL(url).host)}
      </a>
    </>
  );
}

/** The key stays with the server, which uses it when the form below gives none. */
export function SignIn({ baseUrl, label }: Pick<Provider, "baseUrl" | "label">): VNode {
  const [url, setUrl] = useState<string>();
  const begin = async (): Promise<void> => setUrl(await call("models/sign-in", { baseUrl }));
  useEffect(() => () => void call("models/stop-sign-in", {}).catch(() => {}), []);
  if (url) return <AtProvider key={url} baseUrl={baseUrl} url={url} onAgain={begin} />;
  return <Button look="primary" label={t("Sign in to {}", label)} onClick={begin} />;
}

/** Asks where the model is and for its key, then also which of those on offer to use. All of it stays open to change. */
function Hosted({ provider, onDone }: { provider?: Provider; onDone(): unknown }): VNode {
  const draft = `model ${provider?.name ?? ""}`;
  const [{ api }, pick] = usePicked<{ api: Api }>(draft, { api: provider?.api ?? "openai-chat" });
  const [offer, setOffer] = useState<{ of: string; ids: string[] }>();

  async function submit(
    typed: { baseUrl?: string; apiKey?: string; model?: string },
    signal: AbortSignal,
  ): Promise<unknown> {
    const { baseUrl = provider?.baseUrl ?? "", apiKey, model } = typed;
    const endpoint = { api, baseUrl: baseUrl.trim(), apiKey };
    const of = JSON.stringify(endpoint);
    if (model?.trim()) {
      const name = provider?.name ?? endpoint.baseUrl.split("/")[2] ?? endpoint.baseUrl;
      await call("models/add", { ...endpoint, provider: name, model }, signal);
      return onDone();
    }
    if (offer?.of === of && offer.ids.length > 0) throw fieldError("model", t("This is needed."));
    // Some providers list nothing and still answer, so a model can be typed in after a failure too.
    let ids: string[] = [];
    try {
      ids = await call("models/offered", endpoint, signal);
    } finally {
      setOffer({ of, ids });
    }
    return KEEP_DRAFT;
  }

  const ids = offer?.ids ?? [];
  const usual = ids.length === 0 || ids.includes(provider?.model ?? "") ? provider?.model : ids[0];
  return (
    <Form draft={draft} action={t(offer ? "Try it and save" : "Continue")} onSubmit={submit}>
      {!provider && <Field name="baseUrl" required label={t("Base URL")} hint="https://example.com/v1" />}
      {!provider && <ApiChoice value={api} onChange={(api) => pick({ api })} />}
      <Field
        name="apiKey"
        kind="password"
        label={t("API key")}
        hint={t("Leave it empty if none is needed, or Lyra has it already.")}
      />
      {offer && (
        <Field
          key={usual}
          name="model"
          list="offered"
          label={t("Model")}
          initial={usual}
          hint={ids.length > 1 ? t("Clear it to see all {} on offer.", ids.length) : undefined}
        />
      )}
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
  const { progress, error, words } = state.data ?? {};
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
          {error && <Problem text={explained(error, "failed", words)} />}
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
        {provider?.signsIn && <SignIn {...provider} />}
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
