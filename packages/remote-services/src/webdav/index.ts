export { createWebdavFiles, createWebdavTools } from "./tools.ts";
