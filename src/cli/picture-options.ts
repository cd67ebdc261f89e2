import { Option, type Command } from "commander";
import { DIRECTIONS } from "../protocol/picture";

export function addPictureOptions(command: Command): Command {
  return command
    .option("--whole", "for svg and mermaid: draw the whole tree, not only what can be read on a slide")
    .addOption(
      new Option(
        "--direction <way>",
        "for svg and mermaid: the way the tree grows; whichever shows more unless given",
      ).choices(DIRECTIONS),
    );
}
