// The sources of event tasks: each package's own, with this data folder's accounts, scopes and settings.
import { createDocumentReader } from "@lyra/documents";
import type { EventOptions, Schedule, When } from "@lyra/local-services";
import { findLogin } from "@lyra/remote-services/internal";
import { atField, type Effect, type EventSource, type FileAccess } from "@lyra/tool-schemas";
import { createPageSource, type PageCursor } from "@lyra/web-research";
import { createFolderSource } from "@lyra/workspace-fs";
import type { Kernel } from "../../kernel/kernel.ts";
import { accountSource } from "../accounts/index.ts";
import { inTaskScopes, withWorkspace } from "./folders.ts";
import { openCursors } from "./store.ts";

const mailSources = async (kernel: Kernel) =>
  (await import("@lyra/remote-services/email")).createMailSources(accountSource(kernel), {
    undo: kernel.scopes.undo.steps,
  });

function pageSource(kernel: Kernel, url: string): EventSource<PageCursor> & { url: string } {
  const blocklist = (): string[] => kernel.settings.read().blocklist;
  return createPageSource({ url, blocklist, env: kernel.env, readDocument: createDocumentReader() });
}

function reach(kernel: Kernel, workspace: string, typed: string): Promise<{ access: FileAccess; folder: string }> {
  return withWorkspace(kernel, workspace, (there) =>
    inTaskScopes(there, typed, async (access) => ({ access, folder: (await access.folder(typed)).real })),
  );
}

async function resolve(kernel: Kernel, when: When, workspace: string): Promise<When> {
  if ("url" in when) return { url: pageSource(kernel, when.url).url };
  if ("account_id" in when)
    return { ...when, account_id: findLogin(accountSource(kernel), "email", when.account_id).account.id };
  const { access, folder } = await reach(kernel, workspace, when.folder);
  // It throws for a glob that cannot be used.
  createFolderSource({ ...when, access, folder });
  return { ...when, folder };
}

async function open(kernel: Kernel, { timing, workspace }: Schedule): Promise<EventSource> {
  if (timing.schedule_type !== "event") throw new Error("Only an event task has a source.");
  const { when } = timing;
  if ("url" in when) return pageSource(kernel, when.url);
  if ("account_id" in when) return (await kernel.shared(mailSources))(when);
  const { access } = await reach(kernel, workspace, when.folder);
  return createFolderSource({ ...when, access, undo: kernel.scopes.undo });
}

/** Whether it uploads to the site whose page the task watches, as to ftp.example.com for www.example.com. */
export function uploadsToPage(kernel: Kernel, { timing }: Schedule, { action, resource }: Effect): boolean {
  if (action !== "upload" || timing.schedule_type !== "event" || !("url" in timing.when)) return false;
  const account = accountSource(kernel)
    .list()
    .find(({ id }) => resource.startsWith(`${id}:`));
  const site = (url: string): string => new URL(url).hostname.toLowerCase().replace(/^(www|s?ftp|ssh|(web)?dav)\./, "");
  return !!account && site(account.url) === site(timing.when.url);
}

export const eventOptions = (kernel: Kernel): EventOptions => ({
  cursors: openCursors(kernel),
  open: (schedule) => open(kernel, schedule),
});

/** `when` as it is stored, for a task that works in `workspace`. */
export const resolveWhen = (kernel: Kernel, when: When, workspace: string): Promise<When> =>
  resolve(kernel, when, workspace).catch((error: unknown) => Promise.reject(atField("when", error)));
