import { LyraError, say, spell } from "@lyra/tool-schemas";

interface Provider {
  domains: string[];
  imap: string;
  /** A host with TLS on port 465, or `host:587` for STARTTLS. */
  smtp: string;
  hint?: string;
  /** Whether it puts what is sent into the Sent folder by itself. */
  filesSent?: "always" | "by setting";
}

/** How to reach a known provider's mail. */
export interface EmailPreset {
  url: string;
  smtp: string;
  /** What to give as the password, where that is not the usual one. */
  hint?: string;
}

const APP_PASSWORD = spell(say`Use an app password, made in the account's security settings.`);
const SWITCH_ON = spell(say`Turn on IMAP in the mailbox's settings first.`);
const AUTHORISATION_CODE = spell(
  say`Turn on IMAP/SMTP in the mailbox's settings, and use the authorisation code (授权码) that it gives.`,
);

/** A provider whose servers are `imap.` and `smtp.` under its first domain. */
function plain(domains: string[], more: Partial<Provider> = {}): Provider {
  return { domains, imap: `imap.${domains[0]}`, smtp: `smtp.${domains[0]}`, ...more };
}

const PROVIDERS: Provider[] = [
  plain(["gmail.com", "googlemail.com"], { hint: APP_PASSWORD, filesSent: "always" }),
  plain(["qq.com", "foxmail.com", "vip.qq.com"], { hint: AUTHORISATION_CODE, filesSent: "by setting" }),
  ...["163.com", "126.com", "yeah.net", "188.com", "vip.163.com", "vip.126.com"].map((domain) =>
    plain([domain], { hint: AUTHORISATION_CODE, filesSent: "by setting" }),
  ),
  ...["sina.com", "sina.cn", "sohu.com", "139.com", "189.cn"].map((domain) =>
    plain([domain], { hint: AUTHORISATION_CODE }),
  ),
  plain(["aliyun.com"]),
  { domains: [], imap: "outlook.office365.com", smtp: "smtp.office365.com:587", filesSent: "always" },
  {
    domains: ["icloud.com", "me.com", "mac.com"],
    imap: "imap.mail.me.com",
    smtp: "smtp.mail.me.com:587",
    hint: APP_PASSWORD,
  },
  {
    domains: [
      "yahoo.com",
      "ymail.com",
      "rocketmail.com",
      "yahoo.co.uk",
      "yahoo.ca",
      "yahoo.de",
      "yahoo.fr",
      "yahoo.in",
    ],
    imap: "imap.mail.yahoo.com",
    smtp: "smtp.mail.yahoo.com",
    hint: APP_PASSWORD,
    filesSent: "by setting",
  },
  plain(["aol.com"], { hint: APP_PASSWORD, filesSent: "by setting" }),
  plain(["fastmail.com", "fastmail.fm"], { hint: APP_PASSWORD, filesSent: "by setting" }),
  plain(["zoho.com", "zohomail.com"], { hint: SWITCH_ON, filesSent: "by setting" }),
  plain(["yandex.com", "yandex.ru", "ya.ru"], { hint: APP_PASSWORD, filesSent: "by setting" }),
  plain(["mail.ru", "inbox.ru", "list.ru", "bk.ru"], { hint: APP_PASSWORD }),
  plain(["gmx.net", "gmx.de", "gmx.at", "gmx.ch"], { smtp: "mail.gmx.net", hint: SWITCH_ON }),
  plain(["gmx.com"], { smtp: "mail.gmx.com", hint: SWITCH_ON }),
  plain(["web.de"], { smtp: "smtp.web.de:587", hint: SWITCH_ON }),
  plain(["naver.com"], { smtp: "smtp.naver.com:587", hint: SWITCH_ON }),
  plain(["mailbox.org"]),
];

const MICROSOFT_ADDRESS = /@((outlook|hotmail|live)\.(com|(com?\.)?[a-z]{2})|msn\.com)$/i;
const MICROSOFT_HOST = /(^|\.)(outlook|office365)\.com$/i;

/** Why no password can open this address, on its provider's own server or at `host`, if that is so. */
export function unsupportedAddress(address: string, host?: string): LyraError | undefined {
  if (!MICROSOFT_ADDRESS.test(address.normalize("NFKC").trim()) || (host && !MICROSOFT_HOST.test(host))) return;
  return new LyraError(
    "unavailable",
    say`Outlook, Hotmail, Live and MSN mail cannot be added: Microsoft accepts only its own sign-in (OAuth), which Lyra lacks, and no password or app password. Forward that mail to another provider, and add that account.`,
    { field: "url" },
  );
}

/** The servers for an address at a well-known provider, or nothing. */
export function emailPreset(address: string): EmailPreset | undefined {
  const [, local, typedDomain] = /^([^\s@:/]+)@([^\s@]+)$/.exec(address.normalize("NFKC").trim()) ?? [];
  const domain = typedDomain?.toLowerCase() ?? "";
  const provider = PROVIDERS.find(({ domains }) => domains.includes(domain));
  if (!provider) return undefined;
  const { imap, smtp, hint } = provider;
  const user = encodeURIComponent(`${local}@${domain}`);
  return { url: `imaps://${user}@${imap}`, smtp: `${smtp.includes(":") ? "smtp" : "smtps"}://${user}@${smtp}`, hint };
}

/** By the SMTP host, so that it holds for a domain of one's own at that provider too. */
export function filesSent(smtpHost: string): Provider["filesSent"] {
  return PROVIDERS.find(({ smtp }) => smtp.split(":")[0] === smtpHost)?.filesSent;
}
