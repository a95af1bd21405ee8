import { clip, escapeLine, fold, plural } from "@lyra/platform";
import { type Answer, type ApprovalRequest, describeGrant } from "@lyra/runtime";
import { createEditor, type Editor } from "../terminal/editor.ts";
import type { Key } from "../terminal/keys.ts";
import { hangingIndent, visible, wrap } from "../terminal/layout.ts";
import { below } from "../terminal/live-area.ts";
import { paint, type Style } from "../terminal/paint.ts";
import type { Dialog, Screen, Widget } from "../terminal/screen.ts";
import { afterSentence, afterTyping, loneLetters } from "../terminal/type-ahead.ts";
import { pagePreview } from "./preview.ts";

const FIRST_PAGE_ROWS = 30;
// More than this pushes the summary off a screen that a soft keyboard shares.
const TALL_ROWS = 12;
const MOST_RULE_ROWS = 5;
// Half of what Termux keeps for scrolling back.
const LATER_PAGE_ROWS = 1000;

/** The frame that the question is asked in. */
interface Card {
  /** Text inside the frame. */
  rows(text: string, width: number): string[];
  /** Says how much of the preview is still unseen, and what shows it. */
  unseen(how: string, width: number): string[];
  showMore(): void;
  /** What the choices come after: a blank row, then the summary again if it may have scrolled away. */
  lead: string;
  foot: string;
  /** Empty where the preview has said what undo covers. */
  caution: string;
  answer(answer: Answer): void;
}

/** Shows exactly what would happen, and waits for the answer. The question goes away if `signal` aborts. */
export function askApproval(screen: Screen, request: ApprovalRequest, signal?: AbortSignal): Promise<Answer> {
  return screen.ask<Answer>((dialog) => {
    let outcome = "No longer waiting here";
    const card = drawCard(dialog, request, (answer) => {
      outcome = describeAnswer(answer);
      dialog.done(answer);
    });
    const widget = afterTyping(dialog, (stray) =>
      request.risk === "destructive"
        ? afterSentence(dialog, typedWord(card, request))
        : oneKey(dialog, card, request, stray),
    );
    return {
      ...widget,
      close() {
        widget.close?.();
        dialog.print([...card.unseen("", dialog.width), ...hangingIndent(card.foot, visible(outcome), dialog.width)]);
      },
    };
  }, signal);
}

function describeAnswer({ approved, reason, remember, rest }: Answer): string {
  if (rest) return "Rejected, with the rest of this step";
  if (!approved) return reason ? `Rejected: ${reason}` : "Rejected";
  return `Approved${remember === "always" ? " from now on (see lyra rules)" : remember ? " for this conversation" : ""}`;
}

const noToRest = (others: number): string => `no to this and ${others} more in this step`;

function drawCard(dialog: Dialog<Answer>, request: ApprovalRequest, answer: Card["answer"]): Card {
  const destructive = request.risk === "destructive";
  const colour: Style = destructive ? "red" : "yellow";
  const [top, side, foot] = (destructive ? ["╔", "║", "╚"] : ["╭", "│", "╰"]).map((line) => paint(colour, `${line} `));
  const framed = (rows: string[]): string[] => rows.map((row) => side + row);
  const rows: Card["rows"] = (text, width) => framed(wrap(text, width - 2));
  const preview = request.preview && pagePreview(request.preview, dialog.width - 2);
  const title = destructive
    ? paint(["red", "inverse", "bold"], " DESTRUCTIVE ")
    : paint([colour, "bold"], request.risk === "sensitive" ? "Allow this access?" : "Allow this change?");

  const summary = paint("bold", escapeLine(request.summary));
  const firstPage = preview?.next(FIRST_PAGE_ROWS) ?? [];
  dialog.print([
    "",
    ...hangingIndent(`${top}`, `${title} ${paint("dim", escapeLine(request.tool))}`, dialog.width),
    ...rows(summary, dialog.width),
    ...(preview ? framed(["", ...firstPage]) : []),
    ...(request.preview?.note ? rows(`\n${paint("dim", visible(request.preview.note))}`, dialog.width) : []),
  ]);
  return {
    rows,
    answer,
    caution: request.preview?.note ? "" : "This cannot be undone. ",
    lead: firstPage.length > TALL_ROWS ? `\n${paint("bold", escapeLine(clip(request.summary, 120)))}` : "",
    foot: `${foot}`,
    unseen(how, width) {
      const left = preview?.linesLeft();
      return left ? rows(paint([colour, "bold"], `… ${plural(left, "more line")} not shown${how}`), width) : [];
    },
    showMore: () => dialog.print(framed(preview?.next(LATER_PAGE_ROWS) ?? [])),
  };
}

function oneKey(
  dialog: Dialog<Answer>,
  card: Card,
  { grants, conversation, others }: ApprovalRequest,
  stray: (key: Key) => void,
): Widget {
  let reason: Editor | undefined;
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
  if (grants.length > 0) actions.set("a", () => card.answer({ approved: true, remember: "always" }));
  if (grants.length > 0 && conversation)
    actions.set("c", () => card.answer({ approved: true, remember: "conversation" }));
  if (others) actions.set("x", () => card.answer({ approved: false, rest: true }));
  const letters = loneLetters(dialog, actions, stray);
  const choice = (letter: string, label: string): string => `${paint(["bold", "cyan"], `[${letter}]`)} ${label}`;
  const spans = [...(conversation ? [choice("c", "this conversation")] : []), choice("a", "always")];
  let rules = paint("dim", grants.map(describeGrant).join("\n"));
  // What is redrawn must fit the screen, and a rule must never be offered unseen.
  if (card.rows(rules, dialog.width).length > MOST_RULE_ROWS) {
    dialog.print(card.rows(`\nRules on offer:\n${rules}`, dialog.width));
    rules = paint("dim", `do all in the ${plural(grants.length, "rule")} above`);
  }
  const standing = `${spans.join("  ")}, to:\n${rules}`;

  return {
    view(width) {
      if (reason) return below(card.rows("\nWhy not, or what instead?", width), reason.view(`${card.foot}› `, width));
      const once = [choice("y", "yes"), choice("n", "no"), choice("r", "no, with a reason")].join("  ");
      return {
        rows: [
          ...card.unseen(": [v] view", width),
          ...card.rows(grants.length > 0 ? `${card.lead}\n${standing}` : card.lead, width),
          ...(others ? card.rows(choice("x", noToRest(others)), width) : []),
          ...hangingIndent(card.foot, once, width),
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

function typedWord(card: Card, { others }: ApprovalRequest): Widget {
  const editor = createEditor();
  const hint = `${card.lead}\n${card.caution}Type ${paint(["bold", "red"], "yes")} to go ahead, or no, or a reason not to.${others ? `\nType x for ${noToRest(others)}.` : ""}`;
  return {
    view: (width) =>
      below([...card.unseen(": type v", width), ...card.rows(hint, width)], editor.view(`${card.foot}› `, width)),
    key(key) {
      if (key.name === "escape") return card.answer({ approved: false });
      if (key.name !== "enter") return void editor.key(key);
      const typed = editor.text().trim();
      const word = fold(typed);
      editor.set("");
      if (word === "yes") card.answer({ approved: true });
      else if (word === "x" && others) card.answer({ approved: false, rest: true });
      else if (word === "v") card.showMore();
      else if (word === "n" || word === "no") card.answer({ approved: false });
      // A "y" out of habit, or a bare Enter, is no answer either way.
      else if (word.length > 1 || /[^a-z]/.test(word)) card.answer({ approved: false, reason: typed });
    },
  };
}
