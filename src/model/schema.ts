import * as v from "valibot";

export const finite = v.pipe(v.number(), v.finite());
export const amount = v.pipe(v.number(), v.finite(), v.minValue(0));
export const count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(Number.MAX_SAFE_INTEGER));
export const texts = v.array(v.string());

export function wholeNumber(least: number): v.GenericSchema<number> {
  const message = `must be a whole number of at least ${least}`;
  return v.pipe(v.number(message), v.safeInteger(message), v.minValue(least, message));
}

export function nonNegativeNumber(): v.GenericSchema<number> {
  const message = "must be a number of at least 0";
  return v.pipe(v.number(message), v.finite(message), v.minValue(0, message));
}
