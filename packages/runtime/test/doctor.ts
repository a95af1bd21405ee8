import { onTestFinished } from "vitest";
import { setUpChecks } from "../src/features/doctor/doctor.ts";
import type { Feature } from "../src/index.ts";
import { openKernel } from "../src/kernel/kernel.ts";

/** The doctor's findings for these features alone, without its slow work in a scratch folder. */
export function setUpFindings(env: Record<string, string | undefined>, features: Feature[]) {
  const kernel = openKernel({ env, features });
  onTestFinished(() => kernel.close());
  return Array.fromAsync(setUpChecks(kernel));
}
