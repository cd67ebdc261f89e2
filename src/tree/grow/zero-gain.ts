/** A split that gains nothing, such as the first of an XOR, is kept only if this finds a gain below it. */
export function gainsAtOrBelow<Node>(
  top: Node,
  hasGain: (node: Node) => boolean,
  childrenOf: (node: Node) => Node[],
): boolean {
  for (const stack = [top]; stack.length > 0;) {
    const node = stack.pop()!;
    if (hasGain(node)) return true;
    for (const child of childrenOf(node)) stack.push(child);
  }
  return false;
}
