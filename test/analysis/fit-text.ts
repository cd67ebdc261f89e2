import { Engine } from "../../src/engine/engine";

export async function engineFor(text, read = {}) {
  const engine = new Engine();
  return { engine, table: await engine.load(new Blob([text]), read) };
}

export async function fitText(text, recipe) {
  return (await engineFor(text)).engine.fit(recipe);
}

/** CSV text from columns of cells; null is a blank. */
export function csvOf(data) {
  const columns = Object.values(data);
  return [Object.keys(data), ...columns[0].map((_, row) => columns.map((cells) => cells[row]))].join("\n");
}
