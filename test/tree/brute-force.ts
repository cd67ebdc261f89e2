// The definitions, written as slowly and plainly as possible and sharing nothing with the engine.

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const bits = (shares) => -total(shares.filter((share) => share > 0).map((share) => share * Math.log2(share)));

export function bruteForce(data, { criterion, minSamplesLeaf = 1, multiway = false, lambda = 1 }) {
  const weightOf = (row) => data.w?.[row] ?? 1;
  const size = (rows) => total(rows.map(weightOf));
  const isRegression = typeof data.y[0] === "number";
  const classes = isRegression ? [] : [...new Set(data.y)].sort();
  const everyRow = [...data.y.keys()];
  const sizeWhere = (test) => size(everyRow.filter((row) => test(data.y[row])));
  const rankScore = (y) => {
    const percentile = (sizeWhere((other) => other < y) + sizeWhere((other) => other === y) / 2) / size(everyRow);
    return Math.log(percentile / (1 - percentile));
  };
  const scores = data.y.map({ log: Math.log, rank: rankScore }[criterion] ?? Number);
  function valueWithScore(score) {
    const rows = everyRow.toSorted((a, b) => scores[a] - scores[b]);
    const [below, above] = [rows.findLast((row) => scores[row] <= score), rows.find((row) => scores[row] > score)];
    if (below === undefined || above === undefined) return data.y[below ?? above];
    const along = (score - scores[below]) / (scores[above] - scores[below]);
    const sizes = [...new Set(data.y)].map(Math.abs).sort((a, b) => a - b);
    const usual = (sizes[(sizes.length - 1) >> 1] + sizes[sizes.length >> 1]) / 2;
    const [low, high] = [data.y[below], data.y[above]];
    const [lowPull, highPull] = [(1 - along) / (Math.abs(low) + usual), along / (Math.abs(high) + usual)];
    return (lowPull * low + highPull * high) / (lowPull + highPull);
  }
  const target = (row) => (isRegression ? scores[row] : Number(data.y[row] === classes[1]));
  const mean = (rows) => total(rows.map((row) => weightOf(row) * target(row))) / size(rows);
  const base = mean(everyRow);

  function impurity(rows) {
    if (isRegression) {
      const centre = mean(rows);
      const term = (y) => (criterion === "poisson" ? y && y * Math.log(y / centre) : (y - centre) ** 2);
      return total(rows.map((row) => weightOf(row) * term(target(row)))) / size(rows);
    }
    const all = size(rows);
    const shares = classes.map((name) => size(rows.filter((row) => data.y[row] === name)) / all);
    if (criterion === "error") return 1 - Math.max(...shares);
    return criterion === "entropy" || criterion === "gain-ratio"
      ? bits(shares)
      : 1 - total(shares.map((share) => share ** 2));
  }

  function boostingScore(rows) {
    const gradient = total(rows.map((row) => weightOf(row) * (base - target(row))));
    return gradient ** 2 / (size(rows) * (isRegression ? 1 : base * (1 - base)) + lambda);
  }

  /** In the order that ties are broken in. */
  function divisions(rows, cells) {
    const missing = rows.filter((row) => cells[row] === null);
    const present = rows.filter((row) => cells[row] !== null);
    const values = [...new Set(present.map((row) => cells[row]))];
    if (multiway && typeof values[0] === "string") {
      const parts = [...values.map((value) => present.filter((row) => cells[row] === value)), missing].filter(
        (part) => part.length,
      );
      return parts.length > 1 ? [parts] : [];
    }
    const tests =
      typeof values[0] === "string"
        ? Array.from(
            { length: 2 ** (values.length - 1) - 1 },
            (_, mask) => (cell) => ((mask + 1) >> values.indexOf(cell)) & 1,
          )
        : values
            .sort((a, b) => a - b)
            .slice(0, -1)
            .map((value) => (cell) => cell <= value);
    const found = tests.flatMap((test) => {
      const left = present.filter((row) => test(cells[row]));
      const right = present.filter((row) => !test(cells[row]));
      return missing.length
        ? [
            [[...left, ...missing], right],
            [left, [...right, ...missing]],
          ]
        : [[left, right]];
    });
    return [...found, [missing, present]];
  }

  function candidates(rows, column) {
    const all = size(rows);
    const before = criterion === "newton" ? boostingScore(rows) : impurity(rows);
    return divisions(rows, data[column])
      .filter((parts) => parts.every((part) => part.length >= minSamplesLeaf))
      .map((parts) => {
        const shares = parts.map((part) => size(part) / all);
        const gain =
          criterion === "newton"
            ? total(parts.map(boostingScore)) - before
            : before - total(parts.map((part, index) => shares[index] * impurity(part)));
        return { column, parts, gain, information: bits(shares), unevenness: total(shares.map((share) => share ** 2)) };
      });
  }

  return {
    size,
    prediction: (rows) => (({ log: Math.exp, rank: valueWithScore })[criterion] ?? Number)(mean(rows)),
    mean,
    impurity,
    candidates,
    features: Object.keys(data).filter((name) => name !== "y" && name !== "w"),
  };
}

/** The candidates within rounding of the best, in their order. */
export function leaders(candidates, merit) {
  const best = Math.max(...candidates.map(merit));
  return candidates.filter((candidate) => merit(candidate) >= best - 1e-11 * Math.max(1, Math.abs(best)));
}
