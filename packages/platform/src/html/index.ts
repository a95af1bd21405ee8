export { BLOCKS, classesOf, collapse, isHeading, walk, withAncestors, words } from "./nodes.ts";
export { parseHtml } from "./parse.ts";
export { type RenderOptions, render, withoutInvisibleLetters } from "./render.ts";
export { applyStyleSheet, readStyleSheet, type StyleSheet } from "./styles.ts";
export { isHidden, isNeverShown, removeHidden } from "./visibility.ts";
