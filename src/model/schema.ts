import * as v from "valibot";
import { InputError } from "./input-error";

export function wholeNumber(least: number): v.GenericSchema<number> {
  const message = `must be a whole number of at least ${least}`;
  return v.pipe(v.number(message), v.safeInteger(message), v.minValue(least, message));
}

export function nonNegativeNumber(): v.GenericSchema<number> {
  const message = "must be a number of at least 0";
  return v.pipe(v.number(message), v.finite(message), v.minValue(0, message));
}

/** `maxDepth` as `max-depth`. */
export function flagOf(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** Validates options, naming the first bad one as the docs and the command line spell it. */
export function parseOptions<Output>(schema: v.GenericSchema<unknown, Output>, input: unknown): Output {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const key = issue.path?.findLast((step) => typeof step.key === "string")?.key;
  throw new InputError(`${flagOf(String(key))} ${issue.message}.`);
}
