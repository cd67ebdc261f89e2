import "../../media/styles/node-figures.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Figures, MAX_CHILDREN } from "../diagram/node-figures";
import type { TreeNode } from "../model/tree";
import type { NodeSource } from "./node-source";
import { HoveredSides } from "./test-set/node-sides";

/** A node's figures in the editor, where its children may have to be fetched and there may be a test set. */
export function NodeFigures({ source, id }: { source: NodeSource; id: number }): JSX.Element {
  const node = source.at(id)!;
  const [, setLoaded] = useState<TreeNode>();
  useEffect(() => {
    // A refusal means that the tree has been replaced, and this panel with it.
    source.load(node.children.slice(0, MAX_CHILDREN)).then(
      () => setLoaded(node),
      () => {},
    );
  }, [source, node]);
  return (
    <Figures tree={source.summary} nodeAt={(each) => source.at(each)} id={id}>
      <HoveredSides source={source} id={id} />
    </Figures>
  );
}
