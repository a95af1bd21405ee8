import type { AndroidShell, FileAccess, Tool } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/phone";
import { addCalendarEvent, listCalendarEvents } from "./calendar.ts";
import { listCalls, startCall } from "./calls.ts";
import { recordAudio, takePhoto } from "./capture.ts";
import { setAlarm, setTimer } from "./clock.ts";
import { searchContacts } from "./contacts.ts";
import { listSms, sendSms } from "./messages.ts";
import { listNotifications, notify } from "./notifications.ts";
import type { TermuxOptions } from "./options.ts";
import { readClipboard, share, writeClipboard } from "./sharing.ts";
import { setDevice, speak } from "./sound.ts";
import { openTermux } from "./termux.ts";

export interface PhoneOptions extends TermuxOptions {
  /** A private folder, in which `notify` counts its calls, so that its limit holds across processes. */
  dataFolder: string;
  /** Where `take_photo`, `record_audio` and `share` take a path. Without it they are left out. */
  workspace?: FileAccess;
  /** Shared storage, for their `global_` twins. */
  global?: FileAccess;
  /** Shizuku or adb, for `list_calendar_events`: Termux may not read the calendar. */
  shell?: AndroidShell;
}

/** The tools of the family `phone`. */
export function createPhoneTools(options: PhoneOptions): Tool[] {
  const { workspace, global } = options;
  const termux = openTermux(options);
  const withPaths = (files: FileAccess, twin: boolean): Tool[] => [
    takePhoto(termux, files, twin ? schemas.globalTakePhoto : schemas.takePhoto),
    recordAudio(termux, files, twin ? schemas.globalRecordAudio : schemas.recordAudio),
    share(termux, files, twin ? schemas.globalShare : schemas.share),
  ];
  return [
    ...[listSms, sendSms, searchContacts, listCalls, startCall, listNotifications].map((make) => make(termux)),
    notify(termux, options.dataFolder),
    ...[readClipboard, writeClipboard, speak, setDevice, setAlarm, setTimer].map((make) => make(termux)),
    listCalendarEvents(options.shell),
    addCalendarEvent(termux),
    ...(workspace ? withPaths(workspace, false) : []),
    ...(global ? withPaths(global, true) : []),
  ];
}
