import { engineFor } from "../fit-text";

/** A comparison of a table's trees, and the decision at each of its forks. */
export async function compareText(text, recipe, panes) {
  const { engine } = await engineFor(text);
  const ask = (name, request = {}) => engine.query(recipe, name, { panes, ...request });
  const comparison = await ask("compare");
  const decisions = [];
  for (const { pane, id } of comparison.forks) decisions.push(await ask("decision", { pane, id }));
  return { ...comparison, decisions, ask, engine };
}
