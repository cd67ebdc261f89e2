import { InputError, withLimitsExplained, type ErrorDetails } from "./errors";

/** An error as plain data, since cloning one between threads drops its class and fields. */
interface Failure {
  name: string;
  message: string;
  stack?: string;
  details?: ErrorDetails;
}

export type Outcome = { value: unknown } | { failure: Failure };

export function toFailure(thrown: unknown): Failure {
  const error = thrown instanceof Error ? withLimitsExplained(thrown) : new Error(String(thrown));
  const { name, message, stack, details } = error as InputError;
  return { name, message, stack, details };
}

export function fromFailure({ name, message, stack, details }: Failure): Error {
  if (name === "InputError") return new InputError(message, details);
  return Object.assign(new Error(message), { name, stack });
}
