import { InputError } from "./errors";

/** An error as plain data, since cloning one between threads drops its class and fields. */
interface Failure {
  name: string;
  message: string;
  stack?: string;
  suggestedSample?: number;
}

export type Outcome = { value: unknown } | { failure: Failure };

export function toFailure(thrown: unknown): Failure {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const { name, message, stack, suggestedSample } = error as InputError;
  return { name, message, stack, suggestedSample };
}

export function fromFailure({ name, message, stack, suggestedSample }: Failure): Error {
  if (name === "InputError") return new InputError(message, suggestedSample);
  return Object.assign(new Error(message), { name, stack });
}
