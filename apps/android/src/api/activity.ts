import { contentOf } from "@lyra/runtime/internal";
import * as z from "zod";
import { type AppHost, procedure } from "./procedure.ts";

const AUDIT_PAGE = 100;

export interface Folder {
  entries: { name: string; kind: string; size?: number }[];
  /** There when the list was cut. */
  note?: string;
}

const id = z.string().min(1);
const path = z.string();

export function activityApi({ lyra, owner }: AppHost) {
  return {
    "files/list": procedure({ path }, (args) => contentOf<Folder>(owner.look("list_directory", args))),
    "files/read": procedure({ path }, (args) => contentOf(owner.look("read_file", args))),

    "tools/list": procedure({}, () => lyra.tools.list()),
    "tools/set": procedure({ name: id, enabled: z.boolean() }, ({ name, enabled }) => lyra.tools.set(name, enabled)),
    "rules/list": procedure({}, () => lyra.rules.list()),
    "rules/revoke": procedure({ id }, ({ id }) => lyra.rules.revoke(id)),

    "audit/rows": procedure({ before: z.int().optional() }, ({ before }) =>
      [...lyra.audit.rows({ last: AUDIT_PAGE, before })].reverse(),
    ),
    "audit/verify": procedure({}, () => lyra.audit.verify()),
  };
}
