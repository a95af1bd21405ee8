// Pages that stand in front of the content: an application before it has loaded, and a demand to sign in.

const LONGEST_PLACEHOLDER = 100;
const LONGEST_WALL = 700;
const WAITING =
  /\b(loading|please wait|just a moment|one moment|redirecting|cargando|carregando|chargement|caricamento|wird geladen|lädt)\b|загрузка|加载|載入|请稍|読み込み|로딩|\{\{.*\}\}/i;
const SIGN_IN =
  /\b((sign|log)[ -]?(in|on)|anmeld(en|ung)|einloggen|connexion|connectez-vous|inici(a|ar|e) sesión|accedi)\b|войти|войдите|登录|登入|ログイン|로그인/i;
const DEMAND =
  /\b(sign|log)(ged|ed)?[ -]?in\b.{0,40}\bto (continue|read|view|see|access)\b|\b(must|need to|please) (be )?(sign|log)(ged|ed)?[ -]?in\b|\b(login|sign-in) required|请先?登录|登录后/i;

/** Whether a page's text is nothing, or only a word that more is on its way. */
export function isPlaceholder(text: string): boolean {
  const shown = text.trim();
  return shown === "" || (shown.length < LONGEST_PLACEHOLDER && WAITING.test(shown));
}

interface WallSigns {
  /** With the headline. */
  title: string;
  /** The text that is not in links or controls. */
  prose: string;
  hasPassword: boolean;
  hasField: boolean;
}

/** A sign-in box beside an article is no wall: the page must have little else. */
export function isSignInWall({ title, prose, hasPassword, hasField }: WallSigns): boolean {
  if (prose.length > LONGEST_WALL) return false;
  const isBare = prose.length < LONGEST_WALL / 2;
  const isNamed = SIGN_IN.test(title);
  return (hasPassword && (isBare || isNamed)) || (hasField && isNamed) || (isBare && DEMAND.test(prose));
}
