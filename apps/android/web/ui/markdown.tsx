// Markdown becomes elements one by one, never markup, so nothing in the text can run or load.
import { lexMarkdown } from "@lyra/runtime/internal/markdown";
import type { MarkedToken, Token, Tokens } from "marked";
import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { LONGEST_PIECE, markdownPieces } from "../../src/markdown-pieces.ts";
import { t } from "../text/translate.ts";
import { Code, visible } from "./code.tsx";
import { Button } from "./controls.tsx";
import { say } from "./messages.tsx";

const NARROWEST_EM = 7;

/** The browser knows every entity, and is given nothing else to parse. One can name a control character too. */
const decodeEntities = (text: string): string =>
  text.replace(/&#?\w+;/g, (entity) =>
    visible(new DOMParser().parseFromString(`<body>${entity}`, "text/html").body.textContent),
  );

/** Chinese can break after any character, so its column would shrink to one. A wide table scrolls instead. */
const leastWidth = (text: string): string => `${Math.min(text.match(/[\u2e80-\uffef]/g)?.length ?? 0, NARROWEST_EM)}em`;

/** Opens outside the app. Anything but a web or mail address stays text. */
export function Link({ to, children }: { to: string; children: ComponentChildren }): VNode {
  if (!/^(https?:\/\/|mailto:)/i.test(to)) return <span>{children}</span>;
  return (
    <a href={to} title={to} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

export function CopyButton({ text }: { text: string }): VNode {
  const copy = (): Promise<void> => navigator.clipboard.writeText(text).then(() => say(t("Copied")));
  return <Button look="bare" icon="copy" label={t("Copy")} onClick={copy} />;
}

function table({ header, rows }: Tokens.Table): VNode {
  const cells = (row: Tokens.TableCell[], Cell: "th" | "td"): VNode => (
    <tr>
      {row.map(({ tokens, align, text }, index) => (
        <Cell key={index} class={align ?? undefined} style={{ minWidth: leastWidth(text) }}>
          {nodes(tokens)}
        </Cell>
      ))}
    </tr>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <div class="table" tabIndex={0}>
      <table>
        <thead>{cells(header, "th")}</thead>
        <tbody>{rows.map((row) => cells(row, "td"))}</tbody>
      </table>
    </div>
  );
}

function node(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "paragraph":
      return <p>{nodes(token.tokens)}</p>;
    case "heading":
      return <h2 class={token.depth > 2 ? "minor" : undefined}>{nodes(token.tokens)}</h2>;
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return <token.type>{nodes(token.tokens)}</token.type>;
    case "br":
    case "hr":
      return <token.type />;
    case "list": {
      const items = token.items.map((item, index) => <li key={index}>{nodes(item.tokens)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "table":
      return table(token);
    case "code":
      return (
        <figure>
          <figcaption>
            <span>{token.lang}</span>
            <CopyButton text={token.text} />
          </figcaption>
          <Code text={token.text} />
        </figure>
      );
    case "codespan":
      return <code>{token.text}</code>;
    case "link":
      return <Link to={token.href}>{nodes(token.tokens)}</Link>;
    case "image":
      return <Link to={token.href}>{t("Picture: {}", token.text || token.href)}</Link>;
    case "text":
      return token.tokens ? nodes(token.tokens) : decodeEntities(token.raw);
    default:
      return token.text;
  }
}

const nodes = (tokens: Token[]): ComponentChildren => tokens.map((token) => node(token as MarkedToken));

function draw(text: string): ComponentChildren {
  try {
    if (text.length <= LONGEST_PIECE) return nodes(lexMarkdown(text));
  } catch {
    // It is nested too deeply to parse.
  }
  return <p class="verbatim">{text}</p>;
}

/** While a long reply grows, only its last piece is parsed again. */
const Piece = ({ text }: { text: string }): ComponentChildren => useMemo(() => draw(text), [text]);

export function Markdown({ text }: { text: string }): VNode {
  const pieces = useMemo(() => markdownPieces(visible(text)), [text]);
  return (
    <div class="prose">
      {pieces.map((piece, index) => (
        <Piece key={index} text={piece} />
      ))}
    </div>
  );
}
