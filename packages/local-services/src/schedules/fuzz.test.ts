import { spell } from "@lyra/tool-schemas";
import * as fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { describeTiming, nextTime } from "./timing.ts";
import { timingFrom } from "./timing-arguments.ts";

afterEach(vi.unstubAllEnvs);

const upTo = (max) => fc.integer({ min: 1, max });
const clock = { hour: fc.nat(23), minute: fc.nat(59) };

test.each(["Europe/Berlin", "America/Santiago", "Australia/Lord_Howe"])(
  "in %s a year has every run of a repeating task, once",
  async (zone) => {
    vi.stubEnv("TZ", zone);
    const property = fc.property(fc.record(clock), upTo(31), upTo(7), (time, day_of_month, day_of_week) => {
      const counts = [
        timingFrom({ schedule_type: "daily", ...time }),
        timingFrom({ schedule_type: "monthly", day_of_month, ...time }),
        timingFrom({ schedule_type: "weekly", day_of_week, ...time }),
      ].map((timing) => {
        const runs = [new Date(2027, 0, 1, 0, 0, -1)];
        for (let next = nextTime(timing, runs[0]); next?.getFullYear() === 2027; next = nextTime(timing, next))
          runs.push(next);
        return runs.length - 1;
      });
      expect(counts).toEqual([365, 12, day_of_week === 5 ? 53 : 52]);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  },
);

test("any mix of arguments gives a timing that can be told, or says what is wrong", async () => {
  const spelling = fc.array(fc.constantFrom("2027", "-", "/", "02", "30", "T", " ", ":", "Z", "+", "年", "99999"));
  const fields = {
    schedule_type: fc.constantFrom("once", "daily", "weekly", "monthly", "interval"),
    run_at: fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      spelling.map((all) => all.join("")),
    ),
    days_of_week: fc.array(upTo(7), { minLength: 1 }),
    ...{ ...clock, day_of_week: upTo(7), day_of_month: upTo(31), every_minutes: upTo(9999) },
  };
  const few = fc.subarray(Object.keys(fields), { maxLength: 3 });
  const property = fc.property(fc.record(fields), few, (all, names) => {
    try {
      const timing = timingFrom(Object.fromEntries(names.map((name) => [name, all[name]])));
      expect(spell(describeTiming(timing))).not.toMatch(/undefined|NaN|Invalid/);
    } catch (error) {
      expect(error).toHaveProperty("code", "bad_arguments");
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});
