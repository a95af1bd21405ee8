import { signal } from "@preact/signals";
import type { Input } from "../api.ts";
import { href } from "../route.ts";

/** What the audit log is narrowed to. It stays while a row's conversation or file is looked at. */
export const filter = signal<Input<"audit/search">>({});

export function showAudit(narrowed: Input<"audit/search">): void {
  filter.value = narrowed;
  location.assign(href("activity"));
}
