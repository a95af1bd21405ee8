import { say } from "@lyra/tool-schemas";
import { hasOption } from "../options.ts";
import type { Hazard } from "./hazards.ts";
import type { Reader } from "./readers.ts";

/** Termux's scripts split a value at its spaces, and the rest become arguments of `am` that can pick another action. */
const plainWords: Reader["accepts"] = (_, args) => args.every((word) => /^[\w%+=.,-]+$/.test(word));

const SENDS = {
  verdict: "destructive",
  problem: say`sends a message or makes a call, which cannot be taken back`,
} as const;
const SENSES = { verdict: "destructive", problem: say`uses the camera or the microphone` } as const;

// biome-ignore format: one row a line reads as a table
export const TERMUX_READERS: Reader[] = [
  {
    programs: `termux-battery-status termux-contact-list termux-notification-list termux-clipboard-get termux-audio-info
      termux-camera-info termux-tts-engines termux-wifi-connectioninfo termux-wifi-scaninfo termux-telephony-cellinfo
      termux-telephony-deviceinfo termux-infrared-frequencies termux-saf-dirs termux-saf-ls termux-saf-stat termux-saf-read`,
    examples: ["termux-contact-list | jq length", "termux-saf-ls content://a"], counterexamples: ["termux-clipboard-set a", "termux-saf-write content://a"],
  },
  {
    programs: "termux-sms-list termux-call-log termux-location", accepts: plainWords,
    examples: ["termux-sms-list -l 5 -f %5550100", "termux-location -p network"], counterexamples: ["termux-sms-list -f '1 --es a b'", 'termux-call-log -l "$a"'],
  },
  { programs: "termux-volume", accepts: (_, args) => args.length === 0, examples: ["termux-volume"], counterexamples: ["termux-volume music 0"] },
  { programs: "termux-microphone-record", only: "-i", needs: "-i", examples: ["termux-microphone-record -i"], counterexamples: ["termux-microphone-record -q"] },
  { programs: "termux-job-scheduler", only: "-p --pending", needs: "-p --pending", examples: ["termux-job-scheduler --pending"], counterexamples: ["termux-job-scheduler -p --cancel-all"] },
  { programs: "termux-sensor", only: "-l", needs: "-l", examples: ["termux-sensor -l"], counterexamples: ["termux-sensor -c"] },
  // Without this option it also fills the clipboard.
  { programs: "termux-info", only: "--no-set-clipboard", needs: "--no-set-clipboard", examples: ["termux-info --no-set-clipboard"], counterexamples: ["termux-info"] },
  { programs: "content", subcommands: "query", examples: ["content query --uri content://sms"], counterexamples: ["content insert --uri content://sms"] },
];

// biome-ignore format: one row a line reads as a table
export const TERMUX_HAZARDS: Hazard[] = [
  { ...SENDS, programs: "termux-sms-send termux-telephony-call", examples: ["echo hi | termux-sms-send -n 5550100", "termux-telephony-call 5550100"] },
  { ...SENDS, programs: "termux-api termux-api-broadcast", subcommands: "SmsSend, TelephonyCall", examples: ["$PREFIX/libexec/termux-api SmsSend"] },
  { ...SENDS, programs: "am cmd", when: (_, args) => args.some((word) => /\.action\.CALL(_PRIVILEGED|_EMERGENCY|_BUTTON)?$|^(SmsSend|TelephonyCall)$/.test(word)), examples: ["am start -a android.intent.action.CALL -d tel:5550100", "am broadcast --es api_method SmsSend"], counterexamples: ["am start -a android.intent.action.DIAL"] },
  { ...SENDS, programs: "service", subcommands: "call isms, call phone, call telecom", examples: ["service call isms 5"], counterexamples: ["service list"] },
  { ...SENSES, programs: "termux-camera-photo termux-speech-to-text", examples: ["termux-camera-photo a.jpg"] },
  { ...SENSES, programs: "termux-microphone-record", when: (parsed, args) => args.length !== 1 || !hasOption(parsed, "-hiq"), examples: ["termux-microphone-record -d"], counterexamples: ["termux-microphone-record -q"] },
  { programs: "termux-saf-rm", verdict: "destructive", problem: say`deletes a file or a whole folder for good`, examples: ["termux-saf-rm content://a"] },
  { programs: "termux-keystore", subcommands: "delete", verdict: "destructive", problem: say`deletes a key for good`, examples: ["termux-keystore delete a"], counterexamples: ["termux-keystore list"] },
  { programs: "termux-job-scheduler", needs: "--cancel-all", when: (_, args) => !args.includes("--cancel"), verdict: "destructive", problem: say`deletes every scheduled job`, examples: ["termux-job-scheduler --cancel-all"], counterexamples: ["termux-job-scheduler --cancel --job-id 1"] },
  { programs: "termux-restore", verdict: "destructive", problem: say`replaces everything in $PREFIX`, examples: ["termux-restore a.tar"] },
  { programs: "termux-reset", verdict: "blocked", problem: say`deletes everything in $PREFIX`, examples: ["termux-reset"] },
];
