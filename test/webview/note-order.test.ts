import { expect, test } from "vitest";
import { orderNotes } from "../../src/webview/note-order";

const note = (kind, column?) => ({ kind, column, message: `${kind} ${column ?? ""}`.trim() });
const columns = ["Name", "Ticket"].map((name) => ({ name, role: "identifier" })) as never;
const titanic = [note("category", "Ticket"), note("identifier", "Name"), note("identifier", "Ticket")];
const leadOf = (notes) => orderNotes(notes, columns).lead.map(({ message }) => message);

test("identifiers share one line, and how one of them was read comes last", () => {
  expect(leadOf(titanic)).toEqual(["Left out Name and Ticket as identifiers."]);
  expect(orderNotes(titanic, columns).all.at(-1)).toBe(titanic[0]);
});

test("how a column in use was read comes before them", () => {
  expect(leadOf([...titanic, note("stray", "Age")])).toEqual(["stray Age"]);
});

test("every note that decides the score is shown, warnings first", () => {
  const notes = [...titanic, note("stray", "Age"), note("folds"), note("leak", "Boat")];
  expect([leadOf(notes), orderNotes(notes, columns).unsaid]).toEqual([["leak Boat", "folds"], 4]);
});
