import type { Note } from "../model/note";
import type { TreeColumn } from "../model/tree";
import { formatCount } from "../wording/format";

/** The kinds of note that bear on whether the tree can be trusted at all. */
export const WARNINGS = new Set(["leak", "no-better", "better-odds", "not-validated"]);
/** Those that say what the score means, or that a decision of the user's was not followed. */
const DECIDING = new Set(["folds", "criterion", "counts", "steering"]);
/** Those that say why a column is not used. */
export const LEFT_OUT = new Set(["identifier", "noise", "left-out"]);
const MOST_NAMED = 4;

export interface OrderedNotes {
  /** What matters most first. */
  all: Note[];
  /** What is shown until the rest is asked for: every note that decides the score, or else the first. */
  lead: Note[];
  /** How many notes that leaves unsaid. */
  unsaid: number;
}

export function orderNotes(notes: Note[], columns: TreeColumn[]): OrderedNotes {
  const unused = new Set(columns.filter(({ role }) => role !== "feature").map(({ name }) => name));
  const rankOf = ({ kind, column }: Note): number => {
    if (WARNINGS.has(kind)) return 0;
    if (DECIDING.has(kind)) return 1;
    if (kind === "identifier") return 3;
    // How a column was read hardly matters if it is left out.
    return column !== undefined && unused.has(column) && !LEFT_OUT.has(kind) ? 4 : 2;
  };
  const all = notes.toSorted((a, b) => rankOf(a) - rankOf(b));
  const deciding = all.filter((note) => rankOf(note) <= 1);
  const identifiers = all.filter(({ kind }) => kind === "identifier");
  if (deciding.length === 0 && identifiers.length > 1 && all[0] === identifiers[0]) {
    const names = identifiers.map(({ column }) => column!);
    if (names.length > MOST_NAMED)
      names.splice(MOST_NAMED - 1, Infinity, `${formatCount(names.length - MOST_NAMED + 1)} more`);
    const message = `Left out ${new Intl.ListFormat("en-GB").format(names)} as identifiers.`;
    return { all, lead: [{ kind: "identifiers", message }], unsaid: all.length };
  }
  const lead = deciding.length > 0 ? deciding : all.slice(0, 1);
  return { all, lead, unsaid: all.length - lead.length };
}
