import { APIS, EFFORTS, mayFallBack, parseHeaders } from "@lyra/runtime/internal";
import { atField, type ErrorDetail, LyraError, say } from "@lyra/tool-schemas";
import * as z from "zod";
import { type AppHost, procedure, withField } from "./procedure.ts";
import { createSignInSlot } from "./sign-in.ts";

const name = z.string().trim().min(1);
const optional = z.string().optional();

function webAddress(typed: string): string {
  if (/^https?:\/\/\S+$/i.test(typed) && URL.canParse(typed)) return typed;
  const problem = say`Start the address with https:// or http://, and leave out any spaces.`;
  throw new LyraError("bad_arguments", problem, { field: "baseUrl" });
}

const endpoint = {
  api: z.enum(APIS),
  baseUrl: z.string().trim().transform(webAddress),
  apiKey: optional,
};

/** A model that gave no answer at all is likeliest at the wrong address. */
const atModelField = (error: Partial<ErrorDetail>): Promise<never> =>
  Promise.reject(error.status ? error : atField("baseUrl", error));

export function settingsApi({ lyra, runs, tokens }: AppHost) {
  const { models, blocklist } = lyra;
  const signingIn = createSignInSlot(runs);
  return {
    "models/list": procedure({}, () => {
      const current = models.current();
      // Variables can override the active profile, or only its model.
      const profiles = models.list().map((each, _, all) => ({
        ...each,
        lacks: models.lacks(each.name),
        signsIn: models.presets.some(({ baseUrl, signsIn }) => signsIn && baseUrl === each.baseUrl),
        fallbacks: all.filter((other) => other !== each && mayFallBack(each, other)).map(({ name }) => name),
        inUse: each.name === current?.name && each.model === current.model,
      }));
      return { current, profiles };
    }),
    "models/providers": procedure({}, async () => {
      const ready = await models.discover();
      return models.presets.map((preset) => ({ ...preset, ready: ready.includes(preset) }));
    }),
    "models/offered": procedure(endpoint, (endpoint, signal) => models.offered(endpoint, signal).catch(atModelField)),
    "models/sign-in": procedure({ baseUrl: endpoint.baseUrl }, ({ baseUrl }) =>
      signingIn.start(baseUrl, (signal) => models.signIn(baseUrl, signal)),
    ),
    "models/signed-in": procedure({ baseUrl: endpoint.baseUrl }, ({ baseUrl }) =>
      signingIn.finished(baseUrl).then(() => true),
    ),
    "models/stop-sign-in": procedure({}, signingIn.stop),
    "models/formats": procedure({}, () => models.formats),
    "models/add": procedure({ provider: name, model: name, ...endpoint }, ({ provider, ...profile }, signal) =>
      models.setUp(provider, profile, signal).catch(atModelField),
    ),
    "models/edit": procedure(
      {
        name,
        newName: optional,
        fallback: name.nullish(),
        model: optional,
        api: endpoint.api.optional(),
        baseUrl: endpoint.baseUrl.optional(),
        apiKey: optional,
        reasoning: z.enum(EFFORTS).nullish(),
        temperature: z.number().nullish(),
        headers: optional,
      },
      ({ name, newName, headers, ...changes }, signal) =>
        models
          .edit(name, { ...changes, name: newName, headers: headers ? parseHeaders(headers) : undefined }, signal)
          .catch(atModelField),
    ),
    "models/use": procedure({ name }, ({ name }) => models.use(name)),
    "models/remove": procedure({ name }, ({ name }) => models.remove(name)),

    "blocklist/list": procedure({}, () => {
      const entries = new Set(blocklist.list());
      const sites = new Set([...entries].map((entry) => entry.replace(/^\*\./, "")));
      return [...sites].map((site) => ({ site, itself: entries.has(site), subdomains: entries.has(`*.${site}`) }));
    }),
    "blocklist/add": procedure({ sites: name }, ({ sites }) =>
      withField("sites", () => blocklist.add(sites.split(/[\s,，]+/).filter(Boolean))),
    ),
    "blocklist/remove": procedure({ site: name }, ({ site }) => blocklist.remove([site])),
    "sign-ins/list": procedure({}, async () => (await lyra.signIns()).list()),
    "sign-ins/forget": procedure({ site: name }, async ({ site }) => (await lyra.signIns()).forget(site)),

    doctor: procedure({}, () => Array.fromAsync(lyra.doctor())),
    "token/renew": procedure({}, () => tokens.renew()),
  };
}
