import { APIS, EFFORTS, parseHeaders } from "@lyra/runtime/internal";
import * as z from "zod";
import { type AppHost, blaming, procedure } from "./procedure.ts";

const name = z.string().trim().min(1);
const optional = z.string().optional();
const endpoint = {
  api: z.enum(APIS),
  baseUrl: z.url({ protocol: /^https?$/, error: "Start the address with https:// or http://." }),
  apiKey: optional,
};

/** Which field to look at when a model does not answer, by what its provider said. */
function modelField({ message }: Error): string | undefined {
  if (/ answered 40[13]\b|API key/i.test(message)) return "apiKey";
  if (/header/i.test(message)) return "headers";
  if (/ answered 40[04]\b/.test(message))
    return /model(?!'s name)/i.test(message.replace("another model", "")) ? "model" : "baseUrl";
  return / answered (429|5\d\d)/.test(message) ? undefined : "baseUrl";
}

export function settingsApi({ lyra, tokens }: AppHost) {
  const { models, blocklist } = lyra;
  return {
    "models/list": procedure({}, () => {
      const current = models.current();
      // Variables can override the active profile, or only its model.
      const profiles = models.list().map((each) => ({
        ...each,
        inUse: each.name === current?.name && each.model === current.model,
      }));
      return { current, profiles };
    }),
    "models/providers": procedure({}, async () => {
      const ready = await models.discover();
      return models.presets.map((preset) => ({ ...preset, ready: ready.includes(preset) }));
    }),
    "models/offered": procedure(endpoint, (endpoint, signal) =>
      blaming(modelField, () => models.offered(endpoint, signal)),
    ),
    "models/formats": procedure({}, () => models.formats),
    "models/add": procedure({ provider: name, model: name, ...endpoint }, ({ provider, ...profile }, signal) =>
      blaming(modelField, () => models.setUp(provider, profile, signal)),
    ),
    "models/edit": procedure(
      {
        name,
        model: optional,
        api: endpoint.api.optional(),
        baseUrl: endpoint.baseUrl.optional(),
        apiKey: optional,
        reasoning: z.enum(EFFORTS).nullish(),
        temperature: z.number().nullish(),
        headers: optional,
      },
      ({ name, headers = "", ...changes }, signal) =>
        blaming(modelField, () => models.edit(name, { ...changes, headers: parseHeaders(headers) }, signal)),
    ),
    "models/use": procedure({ name }, ({ name }) => models.use(name)),
    "models/remove": procedure({ name }, ({ name }) => models.remove(name)),

    "blocklist/list": procedure({}, () => blocklist.list()),
    "blocklist/add": procedure({ sites: name }, ({ sites }) =>
      blaming("sites", () => blocklist.add(sites.split(/[\s,，]+/).filter(Boolean))),
    ),
    "blocklist/remove": procedure({ site: name }, ({ site }) => blocklist.remove([site])),
    "sign-ins/list": procedure({}, async () => (await lyra.signIns()).list()),
    "sign-ins/forget": procedure({ site: name }, async ({ site }) => (await lyra.signIns()).forget(site)),

    doctor: procedure({}, () => Array.fromAsync(lyra.doctor())),
    "token/renew": procedure({}, () => tokens.renew()),
  };
}
