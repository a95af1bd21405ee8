import * as z from "zod";
import { type AppHost, procedure } from "./procedure.ts";

const name = z.string().min(1);

// One is run by sending `/NAME` to a chat.
export function scriptsApi({ lyra: { scripts } }: AppHost) {
  return {
    "scripts/list": procedure({}, () => scripts.list().map(({ name, description }) => ({ name, description }))),
    "scripts/get": procedure({ name }, ({ name }) => scripts.get(name)),
    "scripts/remove": procedure({ name }, ({ name }) => scripts.remove(name)),
  };
}
