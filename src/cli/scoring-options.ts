import { Option, type Command } from "commander";
import { DATE_ORDERS, DECIMAL_MARKS, type DateOrder, type DecimalMark } from "../model/read-options";
import { PERCENTS, type Percent, type ScoringOptions } from "../model/saved/reading";
import { detailsOf, InputError, type Remedy } from "../protocol/errors";
import { withFlags } from "./read-options";

const PERCENT = "how 95% is written without its sign: fraction is 0.95, and points is 95";

export interface TestFlags {
  testDecimal?: DecimalMark;
  testDateOrder?: DateOrder;
  testPercent?: Percent;
  testForce?: boolean;
}

export function percentOption(): Option {
  return new Option("--percent <form>", PERCENT).choices(PERCENTS);
}

/** The overrides for a test set, which may be written unlike the training file. */
export function addTestOptions(command: Command): Command {
  return command
    .optionsGroup("Reading the test set:")
    .addOption(new Option("--test-decimal <mark>", "its decimal mark").choices(DECIMAL_MARKS))
    .addOption(new Option("--test-date-order <order>", "its order of day, month and year").choices(DATE_ORDERS))
    .addOption(new Option("--test-percent <form>", PERCENT).choices(PERCENTS))
    .option("--test-force", "go on even if most of a column is unreadable or unseen");
}

export function testOptionsFrom(flags: TestFlags): ScoringOptions {
  return {
    decimal: flags.testDecimal,
    dateOrder: flags.testDateOrder,
    percent: flags.testPercent,
    force: flags.testForce,
  };
}

/** `withFlags` for a message about the test set. */
export function withTestFlags({ message, remedy }: { message: string; remedy?: Remedy }): string {
  const hasFlags = Object.keys(remedy ?? {}).every((option) => option in testOptionsFrom({}));
  const flagged = hasFlags ? withFlags({ message, remedy }) : message;
  return flagged.slice(0, message.length) + flagged.slice(message.length).replaceAll("--", "--test-");
}

/** Ends a refusal with the flags that get past it. */
export function rethrowWithFlags(word: typeof withFlags = withFlags): (error: Error) => never {
  return (error) => {
    const { remedy } = detailsOf(error);
    throw remedy ? new InputError(word({ message: error.message, remedy })) : error;
  };
}
