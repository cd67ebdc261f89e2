import { overviewOf } from "../../analysis/plots/overview";
import { scatterOf } from "../../analysis/plots/scatter";
import { splitCharts } from "../../analysis/plots/split-charts";
import type { PictureQueries } from "../../protocol/picture";
import type { Answers } from "./context";
import { visit } from "./inspector";

export const pictureAnswers: Answers<PictureQueries> = {
  *overview({ model }) {
    return overviewOf((yield* model()).tree);
  },

  *splitCharts({ onRows }, { ids }) {
    return yield* splitCharts(yield* onRows(), ids);
  },

  *scatter(context, request) {
    const { fit, id, rows } = yield* visit(context, request);
    return scatterOf(fit, id, rows, request);
  },
};
