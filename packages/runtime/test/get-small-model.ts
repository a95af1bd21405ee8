// Gets the model that the tests run in llama-server, by Lyra's own download and conversion, unless it is there.
import fs from "node:fs";
import { downloadModel } from "../src/features/device-model/download.ts";
import { findOnHub } from "../src/features/device-model/hub.ts";
import { SMALL_MODEL, SMALL_MODEL_FILE } from "./small-model.ts";

if (!fs.existsSync(SMALL_MODEL_FILE)) {
  const model = await findOnHub(process.env, { repository: SMALL_MODEL });
  if (!model) throw new Error(`The hub does not serve ${SMALL_MODEL}. Set HF_ENDPOINT to a mirror that does.`);
  await downloadModel({ env: process.env, quantizer: () => "llama-quantize" }, model, SMALL_MODEL_FILE, {});
}
console.log(SMALL_MODEL_FILE);
