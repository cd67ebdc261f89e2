import { savedTreePieces } from "../../src/engine/files/write-tree-file";

/** A tree file's whole text. */
export const writeSavedTree = (saved) => [...savedTreePieces(saved)].join("");
