import { Command } from "commander";

export function splitsCommand(): Command {
  return new Command("splits");
}
