// A second opinion beside Readability's, which knows no class name: an article is sentences that stand together, soon
// after the headline, and say what the page's description says.
import type { ParentNode, Text } from "domhandler";
import type { PageFacts } from "./page-facts.ts";
import { endsSentence, type Paragraph } from "./paragraphs.ts";
import { ancestors, type SizeOf } from "./tree.ts";

// These are in characters of prose.
const COST_OF_A_LINE = 15;
const WORTH_OF_THE_LEAD = 300;
const LONGEST_LABEL = 150;
/** What is left of a sentence's worth when it has no end, or stands above the headline. */
const DOUBT = 0.3;
/** What is left of it for each box further out. */
const DECAY = 0.8;
/** After this many menu lines and labels below the headline, half is left. */
const FAR = 30;

function worth(paragraph: Paragraph): number {
  const { length, linked, inHeading, inStructure } = paragraph;
  if (inHeading) return -linked;
  const isSentence = length > LONGEST_LABEL || endsSentence(paragraph);
  return (length - linked) * (isSentence ? 1 : DOUBT) - linked - (inStructure ? 0 : COST_OF_A_LINE);
}

const holdersOf = ({ texts }: Paragraph): ParentNode[] => ancestors(texts[0] as Text);

/** The paragraphs of the box whose prose is worth most, from its first sentence to its last. */
export function densestProse(all: Paragraph[], facts: PageFacts, sizeOf: SizeOf): Paragraph[] {
  const headline = all.findIndex(facts.isHeadline);
  const scores = new Map<ParentNode | undefined, number>([[undefined, 0]]);
  let passed = 0;
  for (const [index, paragraph] of all.entries()) {
    let score = worth(paragraph);
    if (score > 0) {
      score *= index < headline ? DOUBT : FAR / (FAR + passed);
      if (facts.isLead(paragraph)) score += WORTH_OF_THE_LEAD;
    } else if (headline >= 0 && index > headline && !paragraph.inStructure) passed++;
    let size = paragraph.length;
    for (const holder of holdersOf(paragraph).filter((node) => sizeOf(node).text >= paragraph.length)) {
      // A wrapper that adds nothing is no step further out.
      if (sizeOf(holder).text > size) score *= DECAY;
      size = sizeOf(holder).text;
      scores.set(holder, (scores.get(holder) ?? 0) + score);
    }
  }
  const [root] = scores.entries().reduce((best, entry) => (entry[1] > best[1] ? entry : best));
  const inside = root ? all.filter((paragraph) => holdersOf(paragraph).includes(root)) : [];
  const isProse = (paragraph: Paragraph): boolean => worth(paragraph) > 0;
  return inside.slice(inside.findIndex(isProse), inside.findLastIndex(isProse) + 1);
}
