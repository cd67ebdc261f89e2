import type { JSX } from "preact";
import { childFor, type Condition } from "../../model/condition";
import { listLevels, yesChild } from "../../wording/tree";

interface BranchPickerProps {
  split: Condition;
  /** Null stands for missing values. */
  level: string | null;
  /** The children that a multiway split offers. */
  branches: number[];
  onMove: (level: string | null, child: number) => void;
}

/** Shows the child that a category goes to, and sends it to another. */
export function BranchPicker({ split, level, branches, onMove }: BranchPickerProps): JSX.Element {
  const child = childFor(split, level);
  const label = `Branch of ${level ?? "missing values"}`;
  const { groups = [] } = split;
  if (groups.length > 2) {
    return (
      <span class="field">
        <select aria-label={label} value={child} onChange={(event) => onMove(level, Number(event.currentTarget.value))}>
          {branches.map((branch) => (
            <option value={branch}>{listLevels(groups[branch], 2) || "missing"}</option>
          ))}
          {groups[child].length > (level === null ? 0 : 1) && <option value={groups.length}>on its own</option>}
        </select>
      </span>
    );
  }
  return (
    <span class="branch-picker" role="group" aria-label={label}>
      {[yesChild(split), 1 - yesChild(split)].map((position, at) => (
        <button aria-pressed={position === child} onClick={() => position === child || onMove(level, position)}>
          {["yes", "no"][at]}
        </button>
      ))}
    </span>
  );
}
