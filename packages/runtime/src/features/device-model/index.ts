import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { fileOf } from "../../kernel/models/choose.ts";

export const deviceModel: BuiltInFeature = {
  name: "device-model",
  model({ shared }, chosen) {
    const file = fileOf(chosen);
    return file ? import("./runner.ts").then(({ createRunner }) => shared(createRunner)(chosen, file)) : undefined;
  },
  async *doctor(kernel) {
    yield* (await import("./doctor.ts")).tryServer(kernel);
  },
};
