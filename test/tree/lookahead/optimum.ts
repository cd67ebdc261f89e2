/**
 * The fewest errors that any tree of some depth makes on numeric columns. It shares nothing with the engine.
 *
 * Every cut is accounted for. More rows never make fewer errors, so no cut between two that were tried can beat the left
 * side of the lower one plus the right side of the higher one, and a stretch that cannot win is passed over.
 */
export function fewestErrors(columns, classes, depth) {
  const names = [...new Set(classes)];
  const labels = Int32Array.from(classes, (name) => names.indexOf(name));
  const values = columns.map((cells) => Float64Array.from(cells));
  const [counts, mostBefore, isLeft] = [names, labels, labels].map(({ length }) => new Int32Array(length));

  function oneSplit(orders) {
    let most = 0;
    orders.forEach((order, column) => {
      counts.fill(0);
      for (let i = 0, right = 0; i < order.length; i++)
        mostBefore[i] = right = Math.max(right, ++counts[labels[order[i]]]);
      most = Math.max(most, mostBefore[order.length - 1]);
      counts.fill(0);
      for (let i = order.length - 1, right = 0; i > 0; i--) {
        right = Math.max(right, ++counts[labels[order[i]]]);
        if (mostBefore[i - 1] + right > most && values[column][order[i - 1]] < values[column][order[i]])
          most = mostBefore[i - 1] + right;
      }
    });
    return orders[0].length - most;
  }

  function divide(orders, order, cut) {
    for (let i = 0; i < order.length; i++) isLeft[order[i]] = Number(i < cut);
    const sides = [[], []];
    for (const rows of orders) {
      const [left, right] = [[], []];
      for (const row of rows) (isLeft[row] ? left : right).push(row);
      sides[0].push(left);
      sides[1].push(right);
    }
    return sides;
  }

  /** `orders` holds the rows in the order of each column. */
  function solve(orders, levels) {
    let best = oneSplit(orders);
    if (levels === 1) return best;
    orders.forEach((order, column) => {
      const cuts = [...order.keys()].filter((i) => i > 0 && values[column][order[i - 1]] < values[column][order[i]]);
      const stretches = [{ from: 0, to: cuts.length, left: 0, right: 0 }];
      for (const { from, to, left, right } of stretches) {
        if (from === to || left + right >= best) continue;
        const middle = (from + to) >> 1;
        const errors = divide(orders, order, cuts[middle]).map((side) => solve(side, levels - 1));
        best = Math.min(best, errors[0] + errors[1]);
        stretches.push({ from, to: middle, left, right: errors[1] }, { from: middle + 1, to, left: errors[0], right });
      }
    });
    return best;
  }

  return solve(
    values.map((cells) => [...cells.keys()].sort((a, b) => cells[a] - cells[b])),
    depth,
  );
}
