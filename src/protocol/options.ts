import * as v from "valibot";
import { InputError } from "./errors";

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
