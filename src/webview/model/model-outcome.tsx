import type { JSX } from "preact";
import { Figure } from "../../diagram/figure";
import type { Contributions, ModelView } from "../../protocol/ensemble";
import type { PickedRow } from "../../protocol/what-if";
import { wordAdded } from "../../wording/ensemble";
import { countOf, formatFigure, formatShare } from "../../wording/format";
import type { Session } from "../session";
import { useQuery } from "../use-query";
import { RowOrigin } from "../what-if/outcome";
import { whatIf } from "../what-if/what-if";

/** What each tree adds for the row that is being tried, if one is. */
export function useContributions(session: Session, model: ModelView): Contributions | undefined {
  const request = whatIf.isOpen.value ? { values: whatIf.values.value } : undefined;
  return useQuery(session, "contributions", request, model.key).answer;
}

interface Props {
  session: Session;
  model: ModelView;
  tree: number;
  picked?: PickedRow;
}

/** The whole model's prediction for the tried row, and the sum that it comes from. */
export function ModelOutcome({ session, model, tree, picked }: Props): JSX.Element {
  const answer = useContributions(session, model);
  if (!answer) return <div class="outcome" role="status" aria-label="Prediction" />;
  const { prediction, probability, scale, start, parts, total } = answer;
  const own = parts.find((part) => part.tree === tree)?.adds;
  const others = parts.length - (own === undefined ? 0 : 1);
  return (
    <div class="outcome" role="status" aria-label="Prediction">
      <p class="verdict">
        <span class="remark">The model predicts</span>{" "}
        <b>{typeof prediction === "number" ? formatFigure(prediction, 6) : prediction}</b>{" "}
        {probability !== undefined && `(${formatShare(probability)})`}
      </p>
      <dl class="model-sum">
        {start !== 0 && <Figure label="Start" value={formatFigure(start)} />}
        {own !== undefined && <Figure label={`Tree ${tree}`} value={wordAdded(own)} />}
        {others > 0 && <Figure label={countOf(others, "other tree")} value={wordAdded(total - start - (own ?? 0))} />}
        <Figure kind="result" label={scale} value={formatFigure(total)} />
      </dl>
      <RowOrigin picked={picked} />
    </div>
  );
}
