export * from "./blocks.ts";
export * from "./colours.ts";
export * from "./equations.ts";
export * from "./list-numbers.ts";
export * from "./marks.ts";
