import { InputError } from "../protocol/errors";
import { formatCount, oneLine } from "../wording/format";

export const LIMITS = {
  /** Of a file, and of what it unpacks to. */
  bytes: 1_000_000_000,
  /** Of JSON or text, which must fit in one string. */
  textBytes: 500_000_000,
  /** In a pickle or UBJSON, outside their packed arrays. */
  values: 10_000_000,
  nesting: 32,
  trees: 200_000,
  nodes: 20_000_000,
  /** Nodes in Parquet, whose rows take far more memory while they are read. */
  parquetRows: 2_000_000,
  features: 1_000_000,
  categories: 1_000_000,
  classes: 10_000,
  /** In a model's folder. */
  files: 2000,
};

const LONGEST_QUOTE = 80;

/** Text from the file, fit for a message. */
export function quote(text: unknown): string {
  const line = oneLine(String(text).slice(0, LONGEST_QUOTE + 1));
  return line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line;
}

// Each message is the rest of a sentence that starts with the file's name.

export function damaged(fault: string): InputError {
  return new InputError(`is damaged: ${fault}. Save the model again, or restore it from a copy.`);
}

export function unsupported(what: string, advice: string = ""): InputError {
  return new InputError(`holds ${what}, which SplitLens cannot show. ${advice}`.trim());
}

export function notAModel(): InputError {
  return new InputError(
    "is not a SplitLens tree file, or a model saved by scikit-learn, XGBoost, LightGBM or Spark. Choose one of those.",
    { code: "not-a-tree-file" },
  );
}

export function checkLimit(amount: number, limit: number, what: string): void {
  if (amount > limit) throw new InputError(`is too large: the limit is ${formatCount(limit)} ${what}.`);
}

/** A count or position that the file states. */
export function wholeNumber(value: unknown, what: string, limit: number = Number.MAX_SAFE_INTEGER): number {
  if (typeof value !== "number" || !Number.isInteger(value) || value < 0) throw damaged(`${what} is not a count`);
  checkLimit(value, limit, `for ${what}`);
  return value;
}
