export { createDocumentTools, createGlobalDocumentTools, type DocumentToolOptions } from "./create.ts";
export { forgetDocuments } from "./forget-documents.ts";
export { createDocumentReader, createPicturePreparer } from "./reader.ts";
