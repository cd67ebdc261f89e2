import type { JSX } from "preact";
import { COLUMN_TYPES, type ColumnType } from "../../model/column";
import type { ColumnProfile, DataPreview, PreviewColumn } from "../../protocol/data-profile";
import { formatCount, formatShare, oneLine } from "../../wording/format";
import type { Session } from "../session";
import { IconButton, SelectField } from "../ui/controls";
import { withType } from "./change-reading";
import { Distribution } from "./distribution";
import type { Detail, DetailKind } from "./type-detail";

interface ColumnGridProps {
  session: Session;
  preview: DataPreview;
  profiles?: ColumnProfile[];
  /** The one being asked for. */
  asked?: Detail;
  onDetail: (detail: Detail) => void;
}

/** Columns side by side, each with its facts above its first cells. */
export function ColumnGrid({ session, preview, profiles, asked, onDetail }: ColumnGridProps): JSX.Element {
  const { columns, firstRows, rows } = preview;
  const isText = preview.dialect?.format === "csv";
  const facts = (label: string, fact: (column: PreviewColumn, index: number) => JSX.Element | string): JSX.Element => (
    <tr>
      <th scope="row">{label}</th>
      {columns.map((column, index) => (
        <td key={column.name}>{fact(column, index)}</td>
      ))}
    </tr>
  );
  return (
    <div class="column-grid" tabIndex={0}>
      <table aria-label="Columns and first rows">
        <thead>
          <tr>
            <td />
            {columns.map(({ name }) => (
              <th scope="col" title={name}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody class="facts">
          {facts("Type", (column) => (
            <TypeField session={session} column={column} asked={asked} onDetail={onDetail} />
          ))}
          {facts("Missing", ({ missing }) =>
            missing > 0 ? `${formatCount(missing)} (${formatShare(missing / rows)})` : "0",
          )}
          {facts("Distinct", (_, index) => (profiles ? formatCount(profiles[index].distinct) : "…"))}
          {facts("Values", (_, index) => (profiles ? <Distribution column={profiles[index]} rows={rows} /> : "…"))}
        </tbody>
        <tbody>
          {firstRows.map(({ line, cells }) => (
            <tr>
              <th scope="row">
                {isText ? "Line" : "Row"} {formatCount(line)}
              </th>
              {cells.map((cell, index) => (
                <td class={cell === null ? "missing" : columns[index].type} title={cell ?? undefined}>
                  {oneLine(cell ?? "missing")}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface TypeFieldProps extends Pick<ColumnGridProps, "session" | "asked" | "onDetail"> {
  column: PreviewColumn;
}

function TypeField({ session, column, asked, onDetail }: TypeFieldProps): JSX.Element {
  const read = session.read.value;
  const given = read.types?.find((override) => override.column === column.name);
  const detail = given?.order ? "order" : given?.pattern ? "pattern" : undefined;
  return (
    <div class="type-field">
      <SelectField<ColumnType | DetailKind | undefined>
        label={`Type of ${column.name}`}
        value={asked?.column.name === column.name ? asked.kind : (detail ?? given?.type)}
        choices={[
          { value: undefined, label: given ? "auto" : `auto: ${column.type}` },
          ...COLUMN_TYPES.map((type) => ({ value: type, label: type })),
          ...(column.levels || detail === "order" ? [{ value: "order" as const, label: "ordered…" }] : []),
          { value: "pattern", label: "date pattern…" },
        ]}
        onChange={(choice) =>
          choice === "order" || choice === "pattern"
            ? onDetail({ kind: choice, column })
            : session.reread(withType(read, column.name, choice && { type: choice }))
        }
      />
      {detail && (
        <IconButton
          icon="edit"
          label={`Change the ${detail} of ${column.name}`}
          onClick={() => onDetail({ kind: detail, column })}
        />
      )}
    </div>
  );
}
