import "../../../media/styles/size-picker.css";
import { minIndex } from "d3-array";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { formatShare } from "../../wording/format";
import type { Recipe } from "../../model/recipe";
import type { SizePath } from "../../protocol/score";
import type { TableSummary } from "../../protocol/table-summary";
import type { TreeSummary } from "../../model/tree";
import { wordDecimal } from "../../wording/scores";
import { wordLeaves } from "../../wording/tree";
import type { Session, TabProps } from "../session";
import { SelectField } from "../ui/controls";
import { useQuery } from "../use-query";
import { ReadableSize } from "./readable-size";
import { SIZE_MARGINS, SizeChart, type SizeMeasure } from "./size-chart";
import { growthKey, useResize } from "./use-resize";

const SCORE: Pick<SizeMeasure, "training" | "validated"> = {
  training: (size) => size.trainingScore,
  validated: (size) => size.validatedScore,
};
const SKILL: Omit<SizeMeasure, "name"> = {
  training: (size) => 1 - size.trainingLoss,
  validated: (size) => 1 - size.validatedLoss,
  word: wordDecimal,
};
const AUC: SizeMeasure = {
  name: "AUC",
  training: (size) => size.auc!.training,
  validated: (size) => size.auc!.validated,
  word: wordDecimal,
};

/** The last is what the size is chosen by. */
function measuresOf(tree: TreeSummary, { sizes }: SizePath): SizeMeasure[] {
  if (tree.task === "classification") {
    const accuracy = { ...SCORE, name: "accuracy", word: formatShare };
    return [accuracy, { ...SKILL, name: "Brier skill" }, ...(sizes[0].auc ? [AUC] : [])];
  }
  const r2 = { ...SCORE, name: "R²", word: wordDecimal };
  const { shape } = tree.validation ?? tree.validationBeforeSteering ?? {};
  const isSquaredError = shape !== "long-tail" && ["variance", "newton"].includes(tree.criterion);
  return isSquaredError ? [r2] : [r2, { ...SKILL, name: "error reduction" }];
}

const MEASURE_HINTS = {
  classification: "Brier skill rates the leaves' odds, from 0 for guessing to 1 for perfect",
  regression: "Error reduction is on the criterion's scale, from 0 for guessing to 1 for perfect",
};
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -5,
  PageUp: 5,
};

type PickerProps = TabProps & { height: number };

/** Whether the tree has a pruning path with validated scores. */
export function canResize(tree: TreeSummary, recipe: Recipe): boolean {
  return !tree.provisional && recipe.prune !== "none" && !tree.notes.some(({ kind }) => kind === "not-validated");
}

/** The chart of score against leaves, and the slider that prunes the tree to any size on it. */
export function SizePicker(props: PickerProps): JSX.Element {
  // The last path stays on screen while sliding, but another growth's costs must not be offered.
  return <PathOfGrowth key={growthKey(props.session.state.value.tree!.recipe)} {...props} />;
}

function PathOfGrowth({ session, source: { summary: tree }, height }: PickerProps): JSX.Element {
  const { table } = session.state.value;
  const held = useRef<{ path: SizePath | null; table?: TableSummary }>(undefined);
  // Every size of one growth has the same path, until the file is read again.
  const isKnown = held.current && held.current.table === table;
  const { answer, problem, loading } = useQuery(session, "sizePath", isKnown ? undefined : {});
  if (answer !== undefined && !loading) held.current = { path: answer, table };
  const path = held.current?.path;
  if (path && path.sizes.length > 1) return <Slider session={session} tree={tree} path={path} height={height} />;
  if (path !== undefined) return <p class="soft">No split was made, so there is only one size.</p>;
  return (
    <p class="soft" style={{ minHeight: `${height + 72}px` }}>
      {problem ?? "Working…"}
    </p>
  );
}

interface SliderProps {
  session: Session;
  tree: TreeSummary;
  path: SizePath;
  height: number;
}

function Slider({ session, tree, path, height }: SliderProps): JSX.Element {
  const { sizes, preferred } = path;
  const measures = measuresOf(tree, path);
  // Accuracy is flat when no leaf changes the guess, and then cannot explain the size.
  const isPlainOfUse = tree.validation?.verdict !== "better-odds" && !tree.validation?.shape;
  const [shown, setShown] = useState(measures.at(isPlainOfUse ? 0 : -1)!.name);
  const measure = measures.find(({ name }) => name === shown) ?? measures.at(-1)!;
  const [{ ccpAlpha }, resize] = useResize(session);
  const input = useRef<HTMLInputElement>(null);
  const index = indexAt(path, ccpAlpha, tree);
  const size = sizes[index];

  const pick = (wanted: number): void => {
    const next = Math.max(0, Math.min(sizes.length - 1, wanted));
    input.current!.valueAsNumber = Math.log(sizes[next].leaves);
    input.current!.focus({ preventScroll: true });
    const alpha = next === preferred ? undefined : sizes[next].alpha;
    if (alpha !== ccpAlpha) resize({ ccpAlpha: alpha });
  };
  const step = (event: KeyboardEvent): void => {
    if (!(event.key in KEY_STEPS)) return;
    event.preventDefault();
    pick(index + KEY_STEPS[event.key]);
  };
  const [validated, training] = [measure.validated, measure.training].map((value) => measure.word(value(size)));
  const stage = tree.validationBeforeSteering ? " before steering" : tree.lookahead ? " before look-ahead" : "";
  const leaves = `${wordLeaves(size.leaves)}${stage}`;
  return (
    <div class="size-picker">
      <div class="size-readout">
        <b>{leaves}</b>
        <span class="validated">
          validated {measure.name} {validated}
        </span>
        <span class="training">training {training}</span>
      </div>
      {/* A press on the chart would otherwise take the focus from the slider. */}
      <div onMouseDown={(event) => event.preventDefault()}>
        <SizeChart
          path={path}
          current={size}
          measure={measure}
          height={height}
          onPoint={(count) => pick(nearestLeaves(path, count))}
        />
      </div>
      <label class="size-slider" style={{ "--left": `${SIZE_MARGINS.left}px`, "--right": `${SIZE_MARGINS.right}px` }}>
        <span class="soft">Leaves</span>
        <input
          ref={input}
          type="range"
          min={0}
          max={Math.log(sizes.at(-1)!.leaves)}
          step="any"
          value={Math.log(size.leaves)}
          aria-valuetext={`${leaves}, validated ${measure.name} ${validated}`}
          onInput={(event) => pick(nearestLeaves(path, Math.exp(event.currentTarget.valueAsNumber)))}
          onKeyDown={step}
        />
      </label>
      <div class="size-footer">
        <p class="soft">
          {ccpAlpha === undefined ? (
            `Chosen by validated ${measures.at(-1)!.name}.`
          ) : (
            <>
              You picked this size.{" "}
              <button class="link" onClick={() => pick(preferred)}>
                Back to the chosen {wordLeaves(sizes[preferred].leaves)}
              </button>
            </>
          )}
        </p>
        {measures.length > 1 && (
          <SelectField
            label="Show"
            hint={MEASURE_HINTS[tree.task]}
            value={measure.name}
            choices={measures.map(({ name }) => ({ value: name, label: name }))}
            onChange={setShown}
          />
        )}
      </div>
      <ReadableSize path={path} chosenBy={measures.at(-1)!} shown={measure} current={index} onPick={pick} />
    </div>
  );
}

function nearestLeaves({ sizes }: SizePath, count: number): number {
  return minIndex(sizes, ({ leaves }) => Math.abs(Math.log(leaves / count)));
}

/** A cost picked under other options, or typed into a saved tree, may lie between the path's. */
function indexAt(path: SizePath, ccpAlpha: number | undefined, tree: TreeSummary): number {
  if (ccpAlpha === undefined) return path.preferred;
  const exact = path.sizes.findIndex(({ alpha }) => alpha === ccpAlpha);
  if (exact >= 0) return exact;
  if (!tree.validationBeforeSteering) return nearestLeaves(path, tree.leaves);
  return minIndex(path.sizes, ({ alpha }) => Math.abs(alpha - ccpAlpha));
}
