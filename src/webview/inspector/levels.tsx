import { extent, sum } from "d3-array";
import type { JSX } from "preact";
import { classColor, MEAN_COLOR } from "../../diagram/palette";
import { childFor } from "../../model/condition";
import { countOf, formatCount, formatShare } from "../../wording/format";
import type { CategoryProfile } from "../../protocol/inspection";
import { regroup } from "../../model/steering";
import { wordClass } from "../../wording/node";
import { wordAnswer, wordMean } from "../../wording/tree";
import { BranchPicker } from "../steer/branch-picker";
import { SelectField } from "../ui/controls";
import type { Inspection } from "./use-inspection";

const MOST_OTHERS = 500;

/** Each category's class mix or mean, and the child it goes to, which can be changed. */
export function Levels({ inspection, profile }: { inspection: Inspection; profile: CategoryProfile }): JSX.Element {
  const { tree, trial, typed, tryCondition } = inspection;
  const { levels, levelCount } = profile;
  // Quick moves build on each other, without waiting for each one's figures.
  const split = (typed.loading && typed.condition) || trial?.node.split;
  const move = (level: string | null, child: number): void => tryCondition(regroup(split!, level, child));
  const branches = split ? [...new Set(levels.map(({ level }) => childFor(split, level)))].sort((a, b) => a - b) : [];
  const listed = new Set(levels.map(({ level }) => level));
  const others = split?.groups?.length === 2 ? split.groups.flat().filter((level) => !listed.has(level)) : [];
  const [low = 0, high = 0] = extent(levels, ({ mean }) => mean);
  const rated = tree.classes?.length === 2 ? (tree.event ?? tree.classes[1]) : undefined;
  return (
    <>
      <table class="figures levels" aria-label="Categories">
        <thead>
          <tr>
            <th class="name">Category</th>
            <th>Rows</th>
            <th class="mix" colSpan={2}>
              {rated !== undefined ? `Share of ${wordClass(rated, tree)}` : tree.classes ? "Class mix" : "Mean"}
            </th>
            {split && <th>Branch</th>}
          </tr>
        </thead>
        <tbody>
          {levels.map(({ level, rows, amounts, mean }) => (
            <tr>
              <td class="name" title={level ?? undefined}>
                {level ?? <i>missing</i>}
              </td>
              <td>{formatCount(rows)}</td>
              <td class="mix">
                {amounts ? (
                  <ClassMix amounts={amounts} classes={tree.classes!} />
                ) : (
                  <div class="dot-track">
                    <span
                      style={{
                        left: `${high > low ? (100 * (mean! - low)) / (high - low) : 50}%`,
                        background: MEAN_COLOR,
                      }}
                    />
                  </div>
                )}
              </td>
              <td>
                {amounts
                  ? rated !== undefined && formatShare(amounts[tree.classes!.indexOf(rated)] / sum(amounts))
                  : wordMean(mean!, tree)}
              </td>
              {split && (
                <td>
                  <BranchPicker split={split} level={level} branches={branches} onMove={move} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {levelCount > levels.length && (
        <p class="remark">
          These are the {levels.length} largest of {countOf(levelCount, "category", "categories")}.
        </p>
      )}
      {others.length > 0 && (
        <SelectField
          label="Move another"
          value={undefined}
          choices={[
            { value: undefined, label: "Choose a category" },
            ...others.slice(0, MOST_OTHERS).map((level) => ({
              value: level,
              label: `${level}, to “${wordAnswer({ ...split!, sawMissing: false }, 1 - childFor(split!, level))}”`,
            })),
          ]}
          onChange={(level) => level !== undefined && move(level, 1 - childFor(split!, level))}
        />
      )}
    </>
  );
}

function ClassMix({ amounts, classes }: { amounts: number[]; classes: string[] }): JSX.Element {
  const total = sum(amounts);
  const parts = amounts.flatMap((amount, label) => (amount > total / 500 ? { share: amount / total, label } : []));
  const words = parts.map(({ share, label }) => `${classes[label]} ${formatShare(share)}`).join(", ");
  return (
    <div class="class-mix" role="img" aria-label={words} title={words}>
      {parts.map(({ share, label }) => (
        <span style={{ flexGrow: 100 * share, background: classColor(label) }} />
      ))}
    </div>
  );
}
