import type { Rule } from "@lyra/runtime";
import { titlesOf } from "@lyra/runtime/internal";
import * as z from "zod";
import { type AppHost, procedure } from "./procedure.ts";

const id = z.string().min(1);

export function toolsApi({ lyra }: AppHost) {
  return {
    "tools/list": procedure({}, () => lyra.tools.list()),
    "tools/set": procedure({ name: id, enabled: z.boolean() }, ({ name, enabled }) => lyra.tools.set(name, enabled)),
    "rules/list": procedure({}, (): (Rule & { title?: string })[] => {
      const named = titlesOf(lyra.history);
      return lyra.rules.list().map((rule) => ({ ...rule, title: named(rule.conversation)?.title }));
    }),
    "rules/revoke": procedure({ id }, ({ id }) => lyra.rules.revoke(id)),
  };
}
