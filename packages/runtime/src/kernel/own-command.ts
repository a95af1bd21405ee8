let script: string | undefined;

/** Names the script of the `lyra` command, which a notification's tap and button run. It holds for the process. */
export function setOwnCommand(file: string | undefined): void {
  script = file;
}

export const ownCommand = (): string | undefined => script;
