// The jobs that an empty chat offers: only those that can work on this phone as it is set up.
import { type AppHost, procedure } from "./procedure.ts";

const MOST = 4;

interface Idea {
  /** The page has its Chinese. */
  text: string;
  /** Its tools, by family. */
  needs: Record<string, string[]>;
  /** A folder of shared storage that must be readable. */
  folder?: string;
}

/** Those that show most of what Lyra is for come first. */
const IDEAS = [
  { text: "Tidy my Downloads folder", needs: { global: ["global_change_files"] }, folder: "Download" },
  { text: "Which of my unread emails need a reply?", needs: { email: ["list_emails", "read_email"] } },
  { text: "Check the disk and the load on my server", needs: { ssh: ["ssh_exec"] } },
  { text: "Find this week's parcels in my text messages", needs: { phone: ["list_sms"] } },
  { text: "Make one PDF of my last three photos", needs: { global: ["global_make_pdf"] }, folder: "DCIM" },
  {
    text: "Brief me on the news at 8 every day",
    needs: { web: ["web_search"], schedule: ["manage_scheduled_tasks"] },
  },
  { text: "Make me a spreadsheet for a monthly budget", needs: { documents: ["write_document"] } },
  { text: "What is using my storage?", needs: { global: ["global_search_files"] }, folder: "." },
  { text: "Plan a weekend trip, and save it as a note", needs: { web: ["web_search"], files: ["write_file"] } },
] as const satisfies Idea[];

export function ideasApi({ lyra, owner }: AppHost) {
  async function canWork({ needs, folder }: Idea): Promise<boolean> {
    const usable = await lyra.tools.usable(Object.keys(needs));
    if (!Object.values(needs).every((tools) => tools.every((tool) => usable.includes(tool)))) return false;
    return !folder || (await owner.look("global_get_file_info", { path: folder })).ok;
  }

  return {
    "chat/ideas": procedure({}, async () => {
      const offered: (typeof IDEAS)[number]["text"][] = [];
      for (const idea of IDEAS) if (offered.length < MOST && (await canWork(idea))) offered.push(idea.text);
      return offered;
    }),
  };
}
