import { twin } from "../twin.ts";
import * as files from "./files.ts";

export const listDirectory = twin(files.listDirectory);
export const readFile = twin(files.readFile);
export const readFileLines = twin(files.readFileLines);
export const getFileInfo = twin(files.getFileInfo);
export const searchFiles = twin(files.searchFiles);
export const searchText = twin(files.searchText);
export const viewImage = twin(files.viewImage);
export const writeFile = twin(files.writeFile);
export const appendFile = twin(files.appendFile);
export const editFile = twin(files.editFile);
export const createFolder = twin(files.createFolder);
export const renameMove = twin(files.renameMove);
export const copyFile = twin(files.copyFile);
export const deleteFileOrFolder = twin(files.deleteFileOrFolder);
export const changeFiles = twin(files.changeFiles);
