export { createTransferTools } from "./tools.ts";
