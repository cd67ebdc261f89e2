import type { Column } from "../../table/table";
import { wordsOf } from "../column-names";

const ID_ENDING = /(^| )(id|uid|uuid|guid|key|no|nr|num|number|code|name|ref)$/;
/** Predictions are wanted for new ones of these, however many rows each has. */
const INDIVIDUAL =
  /^(customer|cust|client|user|member|subscriber|account|patient|subject|participant|respondent|person|employee|student|household|player|driver|speaker|device)(id)?$/;
/** New rows mostly come from the same ones of these, so each is worth learning. */
const RECURRING =
  /\b(shop|store|branch|site|country|state|county|region|district|city|town|zip|zipcode|postcode|postal|neighbou?rhood|lat|latitude|lon|lng|longitude|product|sku|item|brand|make|model|category|type)\b/;

const MANY_NAMES = 20;

/** What a column's name says that it holds. */
export function namingOf(column: Column): "individual" | "id" | undefined {
  if (column.type === "date") return undefined;
  // A few plain words are kinds of account, device or subject, and name no one.
  if (column.type === "category" && column.levels.length < MANY_NAMES && !/\d/.test(column.levels.join("")))
    return undefined;
  const words = wordsOf(column.name.replace(/#$/, "")).join(" ");
  if (words === "id" || INDIVIDUAL.test(words.replace(ID_ENDING, "").replace(/^id /, ""))) return "individual";
  return /(^id | (id|uid|uuid|guid)$)/.test(words) ? "id" : undefined;
}

export function recurs({ name }: Column): boolean {
  return RECURRING.test(wordsOf(name).join(" "));
}
