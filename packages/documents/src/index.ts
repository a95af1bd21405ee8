export { createDocumentTools, createGlobalDocumentTools, type DocumentToolOptions } from "./create.ts";
export { createDocumentReader } from "./reader.ts";
