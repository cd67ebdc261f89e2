import * as v from "valibot";

export const finite = v.pipe(v.number(), v.finite());
export const amount = v.pipe(v.number(), v.finite(), v.minValue(0));
export const count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(Number.MAX_SAFE_INTEGER));
export const texts = v.array(v.string());

export const valueFormatSchema = v.strictObject({
  prefix: v.optional(v.string()),
  suffix: v.optional(v.string()),
  calendar: v.optional(v.picklist(["date", "datetime", "time"])),
});
