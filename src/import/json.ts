import * as v from "valibot";
import { damaged, notAModel, quote } from "./refusals";

const NOT_FINITE = /(?<=[[,:]\s?)(?:NaN|(-?)Infinity)(?=\s*[,\]}])/g;

/**
 * JSON, in which libraries also write NaN and Infinity.
 * @param sign Text by which a model's file is known, even if it is cut short.
 */
export function parseJson(text: string, sign: string = ""): unknown {
  for (const repair of [false, true]) {
    try {
      return JSON.parse(
        repair ? text.replace(NOT_FINITE, (word, minus) => (word === "NaN" ? "null" : `${minus}1e999`)) : text,
      );
    } catch {
      if (!text.includes(sign)) throw notAModel();
    }
  }
  throw damaged("it is not complete, valid JSON");
}

export function parseWith<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  throw damaged(`its ${quote(v.getDotPath(result.issues[0]) ?? "content")} is missing or of the wrong type`);
}
