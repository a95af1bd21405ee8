import { messageOf } from "@lyra/platform";
import type { Endpoint, Preset, StartedSignIn } from "@lyra/runtime";
import { NOT_THAT_ADDRESS, openSignInPage } from "../browser-sign-in.ts";
import { Interrupted } from "../command.ts";
import type { CliHost } from "../host.ts";
import { setUpLocalModel } from "../local-set-up.ts";
import { type Choice, textField } from "../terminal/prompts.ts";
import { createActivity } from "../view/activity.ts";
import { errorRows, noticeRows } from "../view/notices.ts";

/** A provider, as far as it is known before a model is picked. */
interface Provider {
  name: string;
  endpoint: Endpoint;
  usualModel?: string;
}

/** Asks for a provider, its key and a model, and saves them once the model has answered. Gives the profile's name. */
export async function setUpModel(cli: CliHost, signal?: AbortSignal): Promise<string> {
  const { models } = cli.lyra;
  const [screen, prompts] = [await cli.screen(), await cli.prompts()];
  const say = (text: string): void => screen.print(noticeRows(text, screen.width()));
  const complain = (error: unknown): void => screen.print(errorRows(messageOf(error), screen.width()));

  async function waitFor<Result>(label: string, work: (signal?: AbortSignal) => Promise<Result>): Promise<Result> {
    const activity = createActivity(screen);
    activity.start("", label);
    try {
      return await work(signal);
    } catch (error) {
      throw signal?.aborted ? new Interrupted() : error;
    } finally {
      activity.stop();
    }
  }

  /** The addresses that a sign-in has given a key for. Each sign-in makes another key in the account. */
  const signedIn = new Set<string>();

  /** Gives false if the person would rather paste a key. */
  async function signIn(label: string, baseUrl: string): Promise<boolean> {
    const way = await prompts.choice(`How should Lyra get a key for ${label}?`, [
      ...(signedIn.has(baseUrl) ? [{ label: "Keep the one from just now", value: "keep" }] : []),
      { label: "Sign in with the browser", value: "browser" },
      { label: "Paste a key", value: "paste" },
    ]);
    if (way !== "browser") return way === "keep";
    const left = new AbortController();
    const started = await models.signIn(baseUrl, AbortSignal.any([left.signal, ...(signal ? [signal] : [])]));
    // The terminal folds the address by itself, so that it can be copied or tapped whole.
    screen.print([...noticeRows("Sign in on this page:", screen.width()), started.url]);
    await openSignInPage(cli, started.url);
    let isDone: boolean;
    try {
      isDone = await Promise.race([started.done.then(() => true), takePasted(started, left.signal)]);
    } catch (error) {
      throw signal?.aborted ? new Interrupted() : error;
    } finally {
      left.abort();
    }
    if (!isDone) return signIn(label, baseUrl);
    signedIn.add(baseUrl);
    return true;
  }

  /** Lets a browser on another device finish the sign-in. Gives false if the person leaves it. */
  async function takePasted({ returned, done }: StartedSignIn, ended: AbortSignal): Promise<boolean> {
    say("Waiting. If the browser is on another device, paste the address that it ends at. Esc goes back.");
    for (;;) {
      const pasted = await screen.ask<string | undefined>((dialog) => textField(dialog, { hidden: true }), ended);
      if (pasted === undefined) return false;
      if (returned(pasted)) return done.then(() => true);
      if (pasted) say(NOT_THAT_ADDRESS);
    }
  }

  async function fromPreset(
    { name, label, api, baseUrl, keyVariables, model, signsIn }: Preset,
    ready: boolean,
  ): Promise<Provider> {
    const needsKey = !ready && keyVariables.length > 0 && !(signsIn && (await signIn(label, baseUrl)));
    const apiKey = needsKey ? await prompts.text(`Paste your ${label} API key`, { hidden: true }) : undefined;
    return { name, endpoint: { api, baseUrl, apiKey }, usualModel: model };
  }

  async function fromUrl(): Promise<Provider> {
    const baseUrl = await prompts.text("Its base URL, such as https://example.com/v1");
    const url = URL.parse(baseUrl);
    if (!url?.protocol.startsWith("http")) throw new Error("That is not a URL. Start it with https:// or http://.");
    const api = await prompts.choice(
      "Which API does it speak?",
      models.formats.map(({ api, label }, index) => ({
        label: index === 0 ? `${label} (most do)` : label,
        value: api,
      })),
    );
    const apiKey = await prompts.text("Its API key, or Enter for none", { hidden: true });
    return { name: url.host, endpoint: { api, baseUrl, apiKey } };
  }

  async function pickModel({ endpoint, usualModel }: Provider): Promise<string> {
    // Some providers list nothing and still answer, so a test request decides.
    const ids = await waitFor("Listing its models", (signal) => models.offered(endpoint, signal)).catch((error) => {
      if (error instanceof Interrupted) throw error;
      complain(error);
      return [];
    });
    if (ids.length === 0)
      return prompts.text("Name a model to try, or leave it empty to start again", { initial: usualModel });
    const usualFirst = ids.toSorted((a, b) => Number(b === usualModel) - Number(a === usualModel));
    return prompts.choice(
      "Which model?",
      usualFirst.map((id) => ({ label: id, value: id })),
      (typed) => typed,
    );
  }

  const ready = await waitFor("Looking for keys and local servers", models.discover);
  const providers: Choice<"local" | (() => Promise<Provider>)>[] = [
    ...ready.map((preset) => ({
      label: `${preset.label} (${preset.keyVariables.length > 0 ? "key found" : "running here"})`,
      value: () => fromPreset(preset, true),
    })),
    { label: "On this device (no account)", value: "local" },
    ...models.presets
      .filter((preset) => !ready.includes(preset))
      .map((preset) => ({ label: preset.label, value: () => fromPreset(preset, false) })),
    { label: "Any compatible URL", value: fromUrl },
  ];

  for (;;) {
    try {
      const chosen = await prompts.choice("Where is the model that Lyra should use?", providers);
      if (chosen === "local") {
        const wanted = await prompts.text(
          "Enter for Lyra's choice of model, or name a GGUF file or a Hugging Face model",
        );
        return await setUpLocalModel(cli, { wanted, use: true, signal });
      }
      const provider = await chosen();
      const model = await pickModel(provider);
      if (!model) continue;
      const profile = { ...provider.endpoint, model };
      const name = await waitFor("Trying it", (signal) => models.setUp(provider.name, profile, signal));
      say(`\n${model} answers, and is saved as ${name}.`);
      return name;
    } catch (error) {
      if (error instanceof Interrupted) throw error;
      complain(error);
    }
  }
}
