export interface SearchQueries {
  /** The indexes of the matching nodes, from the top of the tree down. */
  findNodes(request: { text: string }): number[];
}
