import { sum } from "d3-array";
import type { JSX } from "preact";
import { shorten } from "../../diagram/shape";
import { formatCount, formatFigure, formatShare, oneLine } from "../../wording/format";
import { wordDecimal } from "../../wording/scores";
import type { ClassReport } from "../../protocol/score";
import { useFirst } from "./use-first";

/** Up to this many classes, a cell has room for its share too, and a column for a level name. */
const ROOMY = 5;
/** A name this short lies level over any cell. */
const LEVEL_NAME = 4;
/** A longer name loses its middle, since names often differ only at one end. */
const NAME_LETTERS = 16;
/** Level names with more letters than this between them would not fit across a card. */
const LEVEL_LETTERS = 36;

export function Confusion({ report: { confusion, classes, mistakes } }: { report: ClassReport }): JSX.Element {
  const pooled = classes.length - confusion.names.length;
  const names = [...confusion.names.map(oneLine), ...(pooled > 0 ? [`${formatCount(pooled)} others`] : [])];
  const isRoomy = names.length <= ROOMY;
  const labels = names.map((name) => shorten(name, NAME_LETTERS));
  const isUpright = isRoomy ? labels.join("").length > LEVEL_LETTERS : labels.some(({ length }) => length > LEVEL_NAME);
  const cell = (amount: number, actual: number, predicted: number): JSX.Element => {
    const share = amount && amount / sum(confusion.amounts[actual]);
    // The pooled corner mixes right and wrong.
    const kind = actual !== predicted ? "wrong" : actual < confusion.names.length ? "right" : "mixed";
    const title = `${formatShare(share)} of ${names[actual]} predicted as ${names[predicted]}`;
    return (
      <td class={amount ? kind : "none"} style={{ "--share": Math.sqrt(share) }} title={title}>
        {formatFigure(amount, 3)}
        {isRoomy && <small>{formatShare(share)}</small>}
      </td>
    );
  };
  return (
    <div class="confusion-and-mistakes">
      <div class="scrolls">
        <table class={isRoomy ? "confusion roomy" : "confusion"}>
          <thead>
            <tr>
              <td />
              <th class="soft" colSpan={names.length}>
                Predicted
              </th>
            </tr>
            <tr class={isUpright ? "upright" : undefined}>
              <th class="soft">Actual</th>
              {names.map((name, predicted) => (
                <th scope="col" title={name}>
                  <span>{labels[predicted]}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {confusion.amounts.map((amounts, actual) => (
              <tr>
                <th scope="row" title={names[actual]}>
                  <span>{labels[actual]}</span>
                </th>
                {amounts.map((amount, predicted) => cell(amount, actual, predicted))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {!isRoomy && mistakes.length > 0 && (
        <table class="score-table">
          <thead>
            <tr>
              <th colSpan={2}>Commonest mistakes</th>
            </tr>
          </thead>
          <tbody>
            {mistakes.map(({ actual, predicted, amount }) => (
              <tr>
                <th scope="row">
                  {actual} <span class="soft">taken for</span> {predicted}
                </th>
                <td>{formatFigure(amount, 3)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}

export function ClassTable({ report }: { report: ClassReport }): JSX.Element {
  const [classes, more] = useFirst(report.classes);
  return (
    <>
      <table class="score-table">
        <thead>
          <tr>
            <th>Class</th>
            <th>{report.weighted ? "Weight" : "Rows"}</th>
            <th>Precision</th>
            <th>Recall</th>
            <th title="This class against the rest">AUC</th>
          </tr>
        </thead>
        <tbody>
          {classes.map(({ name, actual, precision, recall, auc }) => (
            <tr>
              <th scope="row">{name}</th>
              <td>{formatFigure(actual)}</td>
              <td>{precision === undefined ? <span class="soft">never predicted</span> : formatShare(precision)}</td>
              <td>{recall === undefined ? "–" : formatShare(recall)}</td>
              <td>{auc === undefined ? "–" : wordDecimal(auc)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
      <p class="soft">
        Precision: how often the tree is right when it predicts the class. Recall: how much of the class it finds.
      </p>
    </>
  );
}
