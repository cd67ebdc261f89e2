import { descending, sum } from "d3-array";
import { LEAF, weightedGainAt, type Ensemble, type Member } from "../../model/ensemble";
import type { ColumnGain, ColumnCut, TreeEntry } from "../../protocol/ensemble";
import { InputError } from "../../protocol/errors";
import type { Steps } from "../../runtime/steps";
import { wordThreshold } from "../../wording/threshold";

const MOST_CUTS = 500;

export function* listTrees({ members, features, classes, base, kind }: Ensemble): Steps<TreeEntry[]> {
  const entries: TreeEntry[] = [];
  for (const member of members) {
    const { feature, firstChild, output } = member;
    const depths = new Int32Array(feature.length);
    feature.forEach((at, node) => at !== LEAF && depths.fill(depths[node] + 1, firstChild[node], firstChild[node] + 2));
    entries.push({
      gain: sum(feature, (_, node) => weightedGainAt(member, node)),
      leaves: (feature.length + 1) / 2,
      depth: depths.at(-1)!,
      column: features[feature[0]]?.name,
      label: kind === "boosted" && base.length > 1 ? classes![output] : undefined,
    });
    yield;
  }
  return entries;
}

function* eachSplit({ members }: Ensemble, visit: (member: Member, node: number) => void): Steps<void> {
  for (const member of members.filter(({ isRepeat }) => !isRepeat)) {
    member.feature.forEach((at, node) => at !== LEAF && visit(member, node));
    yield;
  }
}

export function* gainByColumn(model: Ensemble): Steps<ColumnGain[]> {
  const columns = model.features.map(({ name }): ColumnGain => ({ name, gain: 0, splits: 0, trees: 0 }));
  const lastMet: Member[] = [];
  yield* eachSplit(model, (member, node) => {
    const at = member.feature[node];
    columns[at].gain += weightedGainAt(member, node);
    columns[at].splits++;
    if (lastMet[at] !== member) columns[at].trees++;
    lastMet[at] = member;
  });
  return columns.filter(({ splits }) => splits > 0).sort((a, b) => descending(a.gain, b.gain));
}

/** Where a column is cut over all trees. A split that lists several categories counts towards each. */
export function* cutsOf(model: Ensemble, column: string): Steps<{ cuts: ColumnCut[]; count: number }> {
  const at = model.features.findIndex(({ name }) => name === column);
  if (at < 0) throw new InputError(`The model has no column "${column}".`);
  const { levels } = model.features[at];
  const found = new Map<number | string, Omit<ColumnCut, "label">>();
  yield* eachSplit(model, (member, node) => {
    if (member.feature[node] !== at) return;
    const threshold = member.threshold[node];
    for (const key of member.categories.get(node)?.map((code) => levels![code]) ?? [threshold]) {
      const { gain = 0, splits = 0 } = found.get(key) ?? {};
      found.set(key, { gain: gain + weightedGainAt(member, node), splits: splits + 1 });
    }
  });
  const largest = [...found].sort(([, a], [, b]) => descending(a.gain, b.gain)).slice(0, MOST_CUTS);
  const cuts = largest.map(([key, figures]): ColumnCut => {
    if (typeof key === "string" || key === -Infinity)
      return { label: key === -Infinity ? "missing" : `${key}`, ...figures };
    if (levels) return { label: `up to ${levels[Math.floor(key)] ?? "the first"}`, ...figures };
    const { below, text } = wordThreshold(key, { cuts: model.cuts });
    return { label: `${below} ${text}`, threshold: key, ...figures };
  });
  return { cuts, count: found.size };
}
