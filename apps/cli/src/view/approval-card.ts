import { type Answer, type ApprovalRequest, describeGrant } from "@lyra/runtime";
import { escapeLine, fold } from "@lyra/tool-schemas/internal";
import { plural } from "../output.ts";
import { createEditor } from "../terminal/editor.ts";
import type { Key } from "../terminal/keys.ts";
import { hang, visible, wrap } from "../terminal/layout.ts";
import type { View } from "../terminal/live-area.ts";
import { paint, type Style } from "../terminal/paint.ts";
import type { Dialog, Screen, Widget } from "../terminal/screen.ts";
import { afterTyping, loneLetters } from "../terminal/type-ahead.ts";
import { pagePreview } from "./preview.ts";

const FIRST_PAGE_ROWS = 30;
// Half of what Termux keeps for scrolling back.
const LATER_PAGE_ROWS = 1000;

/** What a card needs of a request. */
export type CardRequest = Pick<ApprovalRequest, "tool" | "risk" | "summary" | "preview" | "grants">;

/** The frame that the question is asked in. */
interface Card {
  /** Text inside the frame. */
  rows(text: string, width: number): string[];
  /** Says how much of the preview is still unseen, and what shows it. */
  unseen(how: string, width: number): string[];
  showMore(): void;
  /** The frame's foot, with a field in it. */
  field(above: string[], editor: ReturnType<typeof createEditor>, width: number): View;
  foot: string;
  answer(answer: Answer): void;
}

/** Shows exactly what would happen, and waits for the answer. The question goes away if `signal` aborts. */
export function askApproval(screen: Screen, request: CardRequest, signal?: AbortSignal): Promise<Answer> {
  return screen.ask<Answer>((dialog) => {
    let outcome = "No longer waiting here";
    const card = drawCard(dialog, request, (answer) => {
      outcome = describeAnswer(answer);
      dialog.done(answer);
    });
    const widget = afterTyping(dialog, (stray) =>
      request.risk === "destructive" ? typedWord(card) : oneKey(dialog, card, request, stray),
    );
    return {
      ...widget,
      close() {
        widget.close?.();
        dialog.print([...card.unseen("", dialog.width), ...hang(card.foot, visible(outcome), dialog.width)]);
      },
    };
  }, signal);
}

function describeAnswer({ approved, reason, remember }: Answer): string {
  if (!approved) return reason ? `Rejected: ${reason}` : "Rejected";
  return `Approved${remember === "always" ? " from now on (see lyra rules)" : remember ? " for this conversation" : ""}`;
}

function drawCard(dialog: Dialog<Answer>, request: CardRequest, answer: Card["answer"]): Card {
  const destructive = request.risk === "destructive";
  const colour: Style = destructive ? "red" : "yellow";
  const [top, side, foot] = (destructive ? ["╔", "║", "╚"] : ["╭", "│", "╰"]).map((line) => paint(colour, `${line} `));
  const framed = (rows: string[]): string[] => rows.map((row) => side + row);
  const rows: Card["rows"] = (text, width) => framed(wrap(text, width - 2));
  const preview = request.preview && pagePreview(request.preview, dialog.width - 2);
  const title = destructive
    ? paint(["red", "inverse", "bold"], " DESTRUCTIVE ")
    : paint([colour, "bold"], request.risk === "sensitive" ? "Allow this access?" : "Allow this change?");

  dialog.print([
    "",
    ...hang(`${top}`, `${title} ${paint("dim", escapeLine(request.tool))}`, dialog.width),
    ...rows(paint("bold", escapeLine(request.summary)), dialog.width),
    ...(preview ? framed(["", ...preview.next(FIRST_PAGE_ROWS)]) : []),
  ]);
  return {
    rows,
    answer,
    foot: `${foot}`,
    unseen(how, width) {
      const left = preview?.linesLeft();
      return left ? rows(paint([colour, "bold"], `… ${plural(left, "more line")} not shown${how}`), width) : [];
    },
    showMore: () => dialog.print(framed(preview?.next(LATER_PAGE_ROWS) ?? [])),
    field(above, editor, width) {
      const { rows, cursor } = editor.view(`${foot}› `, width);
      return { rows: [...above, ...rows], cursor: cursor && { ...cursor, row: cursor.row + above.length } };
    },
  };
}

function oneKey(dialog: Dialog<Answer>, card: Card, { grants }: CardRequest, stray: (key: Key) => void): Widget {
  let reason: ReturnType<typeof createEditor> | undefined;
  const actions = new Map<string, () => void>([
    ["y", () => card.answer({ approved: true })],
    ["n", () => card.answer({ approved: false })],
    ["v", card.showMore],
    [
      "r",
      () => {
        reason = createEditor();
        dialog.refresh();
      },
    ],
  ]);
  if (grants.length > 0) {
    actions.set("c", () => card.answer({ approved: true, remember: "conversation" }));
    actions.set("a", () => card.answer({ approved: true, remember: "always" }));
  }
  const letters = loneLetters(dialog, actions, stray);
  const choice = (letter: string, label: string): string => `${paint(["bold", "cyan"], `[${letter}]`)} ${label}`;
  const standing = `${choice("c", "this conversation")}  ${choice("a", "always")}, for\n${paint("dim", grants.map(describeGrant).join("\n"))}`;

  return {
    view(width) {
      if (reason) return card.field(card.rows("\nWhy not, or what instead?", width), reason, width);
      const once = [choice("y", "yes"), choice("n", "no"), choice("r", "no, with a reason")].join("  ");
      return {
        rows: [
          ...card.unseen(": [v] view", width),
          ...card.rows(grants.length > 0 ? `\n${standing}` : "", width),
          ...hang(card.foot, once, width),
        ],
      };
    },
    key(key) {
      if (key.name === "escape" && reason) reason = undefined;
      else if (key.name === "escape") card.answer({ approved: false });
      else if (!reason) letters.key(key);
      else if (key.name === "enter") card.answer({ approved: false, reason: reason.text().trim() || undefined });
      else reason.key(key);
    },
    close: letters.close,
  };
}

function typedWord(card: Card): Widget {
  const editor = createEditor();
  const hint = `\nThis cannot be undone. Type ${paint(["bold", "red"], "yes")} to go ahead, or no, or a reason not to.`;
  return {
    view: (width) => card.field([...card.unseen(": type v", width), ...card.rows(hint, width)], editor, width),
    key(key) {
      if (key.name === "escape") return card.answer({ approved: false });
      if (key.name !== "enter") return void editor.key(key);
      const typed = editor.text().trim();
      const word = fold(typed);
      editor.set("");
      if (word === "yes") card.answer({ approved: true });
      else if (word === "v") card.showMore();
      else if (word === "n" || word === "no") card.answer({ approved: false });
      // A "y" out of habit, or a bare Enter, is no answer either way.
      else if (word.length > 1 || /[^a-z]/.test(word)) card.answer({ approved: false, reason: typed });
    },
  };
}
