import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { SelectField } from "../ui/controls";
import { Candidates } from "./candidates";
import { Levels } from "./levels";
import { NumericCuts } from "./numeric-cuts";
import { Section } from "./section";
import type { Inspection } from "./use-inspection";

/** All the ways in which one column could split the node. */
export function Explorer(inspection: Inspection): JSX.Element | null {
  const { tree, column, ranking, positions, explore } = inspection;
  const profile = inspection.profile.answer;
  // A list of thousands of columns must not be rebuilt while a cut is dragged.
  const picker = useMemo(() => {
    const choices = tree.columns
      .filter(({ role }) => role === "feature")
      .map(({ name }) => ({ value: name, label: name }));
    return <SelectField<string | undefined> label="Column" value={column} choices={choices} onChange={explore} />;
  }, [tree, column, positions.join()]);
  if (column === undefined && ranking.answer?.rivals.length === 0) return null;
  return (
    <Section title="Cuts" actions={picker} problem={inspection.profile.problem}>
      {profile && (
        <>
          {profile.kind === "numeric" ? (
            <NumericCuts inspection={inspection} profile={profile} />
          ) : (
            <Levels inspection={inspection} profile={profile} />
          )}
          <Candidates inspection={inspection} profile={profile} />
        </>
      )}
    </Section>
  );
}
