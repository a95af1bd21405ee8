export { createDocumentTools, createGlobalDocumentTools, type DocumentToolOptions } from "./create.ts";
