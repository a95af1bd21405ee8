import type { BuiltInFeature, Kernel } from "../../kernel/kernel.ts";

/** Settings that do not parse are for the host to report, and must not keep the service from its other workers. */
function isAutomatic({ settings }: Pick<Kernel, "settings">): boolean {
  try {
    return settings.read().automaticBackup !== undefined;
  } catch {
    return false;
  }
}

const isWanted = (kernel: Kernel): boolean => isAutomatic(kernel) || !!kernel.database().get("SELECT 1 FROM arriving");

export const isBackup = async (file: string): Promise<boolean> => (await import("./recognise.ts")).isBackup(file);

export const backup: BuiltInFeature = {
  name: "backup",
  families: (kernel) => [
    {
      name: "backup",
      summary: "back up or restore Lyra's data",
      tools: async () => (await import("./tools.ts")).backupTools(kernel),
    },
  ],
  demand: async (kernel) => ({ needed: isWanted(kernel) }),
  async worker(kernel, signal) {
    let working: Promise<void> | undefined;
    return {
      async round() {
        if (!isWanted(kernel)) return { busy: working !== undefined };
        const { runDueBackupWork } = await import("./worker.ts");
        // Beside the rounds, which must go on for the schedules.
        working ??= runDueBackupWork(kernel, signal, isAutomatic(kernel)).finally(() => {
          working = undefined;
        });
        return { busy: true };
      },
      end: async () => working,
    };
  },
  async *doctor(kernel) {
    yield* (await import("./doctor.ts")).backupFindings(kernel);
  },
};
