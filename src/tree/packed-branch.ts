import type { Condition } from "../model/condition";
import type { StopReason, TreeNode } from "../model/tree";
import { blankNode } from "./describe-node";
import type { Branch } from "./grower";

/**
 * A branch as a run of numbers. Cloning its nodes from thread to thread would take longer than growing them, and leave
 * objects that are slow to read. It holds what an unguided grower knows of a node, and no more.
 */
export interface PackedBranch {
  nodeCount: number;
  numbers: Float64Array;
  /** A text is written as its place here. */
  texts: string[];
  left: Branch["left"];
}

const ABSENT = -1;

export function packBranch({ nodes, gains, left }: Branch): PackedBranch {
  const writer = new Writer();
  nodes.forEach((node, index) => {
    writeNode(node, writer);
    writer.number(+gains[index]);
  });
  return { nodeCount: nodes.length, numbers: writer.finish(), texts: [...writer.texts.keys()], left };
}

export function unpackBranch({ nodeCount, numbers, texts, left }: PackedBranch): Branch {
  const reader = new Reader(numbers, texts);
  const branch: Branch = { nodes: [], gains: [], left };
  for (let index = 0; index < nodeCount; index++) {
    branch.nodes.push(readNode(reader));
    branch.gains.push(reader.whole() === 1);
  }
  return branch;
}

function writeNode(node: TreeNode, to: Writer): void {
  const { classCounts, newton, split } = node;
  to.number(node.parent).number(node.depth).number(node.rows).number(node.impurity);
  to.list(node.children, to.number).list(classCounts, to.number).list(node.classWeights, to.number);
  to.number(node.weight ?? ABSENT);
  if (classCounts) to.text(node.prediction as string);
  else to.number(node.prediction as number);
  to.list(newton && [newton.gradient, newton.hessian, newton.score], to.number);
  if (!split) return void to.text(node.stop!);
  to.text(split.column).number(split.threshold ?? NaN);
  to.list(split.groups, (group) => to.list(group, to.text));
  to.number(split.missing).number(+split.sawMissing).list(node.tiedWith, to.text);
}

function readNode(from: Reader): TreeNode {
  const node = blankNode(from.whole(), from.whole(), from.whole(), from.number());
  node.children = from.list(from.whole)!;
  node.classCounts = from.list(from.whole);
  node.classWeights = from.list(from.number);
  const weight = from.number();
  if (weight !== ABSENT) node.weight = weight;
  node.prediction = node.classCounts ? from.text() : from.number();
  const newton = from.list(from.number);
  if (newton) node.newton = { gradient: newton[0], hessian: newton[1], score: newton[2] };
  if (node.children.length === 0) node.stop = from.text() as StopReason;
  else {
    node.split = readCondition(from);
    node.tiedWith = from.list(from.text);
  }
  return node;
}

function readCondition(from: Reader): Condition {
  const column = from.text();
  const threshold = from.number();
  const groups = from.list(() => from.list(from.text)!);
  const missing = from.whole();
  const sawMissing = from.whole() === 1;
  if (groups) return { column, groups, missing, sawMissing, unseen: 0 };
  return Number.isNaN(threshold) ? { column, missing, sawMissing } : { column, threshold, missing, sawMissing };
}

class Writer {
  readonly texts = new Map<string, number>();
  private numbers = new Float64Array(1024);
  private length = 0;

  number(value: number): this {
    if (this.length === this.numbers.length) {
      const full = this.numbers;
      (this.numbers = new Float64Array(2 * this.length)).set(full);
    }
    this.numbers[this.length++] = value;
    return this;
  }

  text(value: string): this {
    let place = this.texts.get(value);
    if (place === undefined) this.texts.set(value, (place = this.texts.size));
    return this.number(place);
  }

  list<Item>(items: Item[] | undefined, write: (this: this, item: Item) => void): this {
    this.number(items?.length ?? ABSENT);
    if (items) for (const item of items) write.call(this, item);
    return this;
  }

  finish(): Float64Array {
    return this.numbers.slice(0, this.length);
  }
}

class Reader {
  private place = 0;

  constructor(
    private readonly numbers: Float64Array,
    private readonly texts: string[],
  ) {}

  number(): number {
    return this.numbers[this.place++];
  }

  whole(): number {
    return this.number() | 0;
  }

  text(): string {
    return this.texts[this.whole()];
  }

  list<Item>(read: (this: this) => Item): Item[] | undefined {
    const length = this.whole();
    if (length === ABSENT) return undefined;
    const items = new Array<Item>(length);
    for (let index = 0; index < length; index++) items[index] = read.call(this);
    return items;
  }
}
