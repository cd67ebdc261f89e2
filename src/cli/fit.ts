import { stat } from "node:fs/promises";
import { Command } from "commander";
import type { Engine, Subject } from "../engine/engine";
import { openFile, STANDARD_INPUT } from "../engine/files/file-source";
import { checkTreeFileReplaceable, describeData, writeTreeFile } from "../engine/files/tree-file";
import { exportTexts } from "../export/formats";
import type { PictureOptions } from "../export/picture-view";
import { InputError } from "../protocol/errors";
import type { Recipe } from "../model/recipe";
import type { Job } from "../runtime/job";
import type { SavedTree } from "../model/saved/saved-tree";
import { wordTestScore } from "../wording/test-set";
import { jsonTexts } from "../runtime/text-pieces";
import { load } from "./load";
import { formatOption, print, printAll, printNotes } from "./output";
import { addPictureOptions } from "./picture-options";
import { withProgress } from "./progress";
import { readOptionsFrom } from "./read-options";
import { addRecipeOptions, recipeFrom, type RecipeFlags } from "./recipe-options";
import { addTestOptions, rethrowWithFlags, testOptionsFrom, withTestFlags, type TestFlags } from "./scoring-options";
import { validationJson, validationText, type ValidationReport } from "./validation-report";

const FORMATS = ["text", "json", "mermaid", "svg"] as const;

type FitFlags = RecipeFlags &
  TestFlags &
  PictureOptions & { format: (typeof FORMATS)[number]; save?: string; test?: string; timings?: boolean };

export function fitCommand(): Command {
  const command = addRecipeOptions(new Command("fit").description("fit a tree and print it"))
    .optionsGroup("Output:")
    .addOption(formatOption(...FORMATS))
    .option("--save <model>", "also save the tree, as NAME.tree.json, for predict and export")
    .option("--test <file>", "also score the tree on a second file that has the target")
    .option("--timings", "end standard error with the milliseconds spent reading and fitting");
  return addTestOptions(addPictureOptions(command)).action(fit);
}

async function fit(file: string, flags: FitFlags): Promise<void> {
  const { format, save, whole, direction } = flags;
  const options = readOptionsFrom(flags);
  const recipe = { ...recipeFrom(flags), ...(Object.keys(options).length > 0 && { read: options }) };
  const data = save === undefined ? undefined : await prepareToSave(file, save);
  const testFile = flags.test === undefined ? undefined : await prepareToTest(flags.test, flags);
  const started = performance.now();
  const { engine } = await load(file, flags);
  const read = performance.now();
  const { tree, reading } = await withProgress((job) => engine.fitModel(recipe, job));
  const fitted = performance.now();
  const test =
    testFile &&
    (await withProgress((job) => engine.ask({ recipe, testFile }, "testScore", {}, job)).catch(
      rethrowWithFlags(withTestFlags),
    ));
  if (data) await writeTreeFile(save!, { data, recipe, reading, tree });
  const isReported = tree.validation !== undefined && (format === "text" || format === "json");
  const report = isReported ? await withProgress((job) => reportOnValidation(engine, recipe, job)) : undefined;
  printNotes(tree.notes);
  if (test) printNotes(test.notes.map((note) => ({ ...note, message: `Test set: ${withTestFlags(note)}` })));
  if (test?.warning) console.error(`warning: ${test.warning}`);
  if (format === "json") {
    const validation = report && validationJson(tree, report);
    await printAll(jsonTexts({ ...tree, validation, test }));
  } else await printAll(await exportTexts(format, { tree, reading }, { whole, direction }));
  if (format === "text" && report) print(`\n${validationText(tree, report)}`);
  // A line of prose would spoil the other formats.
  if (test && format !== "json")
    (format === "text" ? print : console.error)(wordTestScore(testFile!.name, test.report, tree));
  if (flags.timings)
    console.error(JSON.stringify({ readMs: Math.round(read - started), fitMs: Math.round(fitted - read) }));
}

async function reportOnValidation(engine: Engine, recipe: Recipe, job: Job): Promise<ValidationReport> {
  return {
    report: (await engine.query(recipe, "scoreReport", {}, job)).report,
    importance: (await engine.query(recipe, "shuffleImportance", {}, job))!.columns,
  };
}

/** Opens the file before the fit, which may be long, and only once, since it may be a pipe. */
async function prepareToTest(path: string, flags: TestFlags): Promise<Subject["testFile"]> {
  const source = await openFile(path);
  return { name: path, key: path, overrides: testOptionsFrom(flags), open: async () => ({ source, overrides: {} }) };
}

/** Refuses before the fit, which may be long. */
async function prepareToSave(file: string, model: string): Promise<SavedTree["data"]> {
  const stats = await stat(file).catch(() => undefined);
  if (stats?.isFile() === false || file === STANDARD_INPUT)
    throw new InputError(`A saved tree names its data, but ${file} is not an ordinary file. Put the data in one.`);
  await checkTreeFileReplaceable(model, file);
  return describeData(file, model);
}
