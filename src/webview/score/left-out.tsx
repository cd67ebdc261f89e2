import type { JSX } from "preact";
import type { TreeColumn } from "../../model/tree";
import { ColumnButton } from "../messages";
import type { TabProps } from "../session";
import { Card } from "./report";
import { useFirst } from "./use-first";

const REVERSIBLE: TreeColumn["role"][] = ["excluded", "identifier", "noise", "stand-in", "leak"];

/** The columns that the tree was not offered, each with its reason and a way back. */
export function LeftOut({ session, source: { summary: tree } }: TabProps): JSX.Element | null {
  const [columns, more] = useFirst(tree.columns.filter(({ role }) => REVERSIBLE.includes(role)));
  if (columns.length === 0) return null;
  return (
    <Card title="Columns left out">
      <ul class="left-out">
        {columns.map(({ name, role }) => (
          <li>
            {tree.notes.find(({ kind, column }) => kind === role && column === name)?.message ??
              `You left out ${name}.`}{" "}
            <ColumnButton session={session} column={name} action={role === "excluded" ? "restore" : "use"} />
          </li>
        ))}
      </ul>
      {more}
    </Card>
  );
}
