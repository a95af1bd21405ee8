import fs from "node:fs";
import path from "node:path";
import { onTestFinished, vi } from "vitest";

export const systemError = (code: string, more = {}) => Object.assign(new Error(code), { code, ...more });

/** Puts `standIn` in front of a function of `fs` for the running test. */
export function intercept(name: string, standIn: (real: any, ...args: any[]) => unknown, owner: any = fs) {
  const real = owner[name];
  const spy = vi.spyOn(owner, name).mockImplementation((...args) => standIn(real, ...args));
  onTestFinished(() => spy.mockRestore());
}

/** Makes `top` behave as Android's storage does: no letter case, no chmod, no links and some forbidden names. */
export function androidStorage(top: string) {
  const { readdirSync, existsSync } = fs;
  function stored(file: any): any {
    if (typeof file !== "string" || !file.startsWith(`${top}/`)) return file;
    const parent = stored(path.dirname(file));
    const name = path.basename(file);
    const names = existsSync(parent) ? readdirSync(parent) : [];
    return path.join(parent, names.find((other) => other.toLowerCase() === name.toLowerCase()) ?? name);
  }
  for (const name of ["lstatSync", "statSync", "existsSync", "accessSync", "openSync", "readdirSync"])
    intercept(name, (real, file, ...rest) => real(stored(file), ...rest));
  intercept("native", (real, file) => real(stored(file)) && path.resolve(file), fs.realpathSync);
  intercept("renameSync", (real, from, to) => {
    if (/[:?]/.test(path.basename(to))) throw systemError("EPERM", { path: from, dest: to });
    real(stored(from), stored(to));
  });
  for (const name of ["chmodSync", "chownSync", "utimesSync", "linkSync", "symlinkSync", "copyFileSync"])
    intercept(name, () => {
      throw systemError("EPERM");
    });
}
