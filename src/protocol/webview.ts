import type { ShownView } from "./picture";
import type { ScoringOptions } from "../model/saved/reading";
import { detailsOf } from "./errors";
import type { QueryName } from "./queries";
import type { Recipe } from "../model/recipe";
import type { SegmentsView } from "./segments";
import type { TableSummary } from "./table-summary";
import type { TreeNode, TreeSummary } from "../model/tree";
import type { ModelPart, ModelView } from "./ensemble";

/** A fitted tree as the webview first gets it. The rest of its nodes are asked for as they are unfolded. */
export interface ShownTree {
  /** Changes with every fit. Requests about a tree carry it, so that stale ones are refused. */
  revision: number;
  recipe: Recipe;
  summary: TreeSummary;
  /** The first nodes, from index 0. */
  topNodes: TreeNode[];
  /** Set if the tree is part of another library's model, or a summary of one. */
  imported?: ModelView;
}

/** The target of a recipe whose file is open only to see how it reads. No column has this name. */
export const NO_TARGET = "";

export type TabName = "tree" | "score" | "segments" | "compare" | "data" | "columns";

/** How a tree relates to its data file as that is now. */
export interface DataStatus {
  /**
   * - `changed`: the file has other rows than the tree was fitted to, and they are sent down the tree as it stands.
   * - `stale`: the file has changed, and gives neither a new tree nor rows for this one.
   * - `outside`: the file is outside the workspace, and waits for the user's consent.
   * - `none`: the tree names no file.
   */
  kind: "checking" | "current" | "changed" | "stale" | "gone" | "outside" | "none";
  /** Whether queries that need rows can be answered. While `checking`, they wait. */
  hasRows: boolean;
  /** What is the matter, if anything. It stays on screen for as long as it holds. */
  message?: string;
}

export interface ViewState {
  fileName: string;
  data: DataStatus;
  table?: TableSummary;
  /** The last tree that was fitted. It stays when a later fit of the same reading fails or is cancelled. */
  tree?: ShownTree;
  /** Set instead of `tree` while the file, as it is read, gives none. */
  draft?: Pick<ShownTree, "revision" | "recipe">;
  /** Set while reading or fitting. */
  busy?: { stage: string; done: number };
  /** Why the last change did not give a tree. */
  problem?: string;
  /** A recipe that gets past the problem, and the words for its button. */
  retry?: { label: string; recipe: Recipe };
  /** The tab that a command asked for. */
  tab?: TabName;
  /** The file chosen as the test set. `key` changes with the file and its content. */
  testSet?: { name: string; key: string };
}

/** The parts of the state that changed. Null clears one. */
export type ViewChange = { [Key in keyof ViewState]?: ViewState[Key] | null };

/** What the webview may ask of the extension host. */
export interface HostApi {
  /** The handshake: a webview that has just loaded, or reloaded, gets the whole state. */
  ready(): ViewChange;
  /** A change that `continues` the last, as in a drag, is undone together with it. */
  refit(recipe: Recipe, continues?: boolean): void;
  /** Lets a saved tree read its data outside the workspace. */
  allowData(): Promise<void>;
  /** Asks the user where the tree's data now is. */
  locateData(): Promise<void>;
  cancel(): void;
  dismissProblem(): void;
  nodes(revision: number, ids: number[]): TreeNode[];
  /** The user picked a node in the diagram. */
  select(revision: number, id: number): void;
  /** Passes one of `Queries` to the engine. The webview chooses `queryId`. */
  query(queryId: number, revision: number, name: QueryName, request: unknown): Promise<unknown>;
  cancelQuery(queryId: number): void;
  /** Asks the user for a file to score the tree on. */
  chooseTestSet(): Promise<void>;
  removeTestSet(): void;
  /** Adds to the overrides that the test set is read with. */
  rereadTestSet(options: ScoringOptions): void;
  /** Asks the user where to save the rows of some leaves. */
  saveSegmentRows(revision: number, ids: number[]): Promise<void>;
  saveSegmentTable(revision: number, view: SegmentsView, tested: boolean): Promise<void>;
  /** For another library's model. A summary needs a table, so the user is asked for one if there is none. */
  showPart(part: ModelPart): Promise<void>;
  /** Asks the user for a table to set the model on. */
  attachTable(): Promise<void>;
  detachTable(): Promise<void>;
  copy(text: string): Promise<void>;
  /** Opens the data file beside the tree, at a line counted from 1. */
  showLine(line: number): Promise<void>;
}

/** What the extension host may tell the webview. */
export interface ViewApi {
  update(change: ViewChange): void;
  /** What the Tree tab last drew of a tree, or null if it has not drawn that one. */
  shownView(revision: number): ShownView | null;
  /** Draws an SVG as a PNG, in base 64. */
  rasterize(svg: string): Promise<string>;
  /** Puts that PNG on the clipboard, which takes only text from the host. */
  copyPicture(svg: string): Promise<void>;
  queryProgress(queryId: number, done: number): void;
  /** The user picked a node in the sidebar. `path` has the nodes from the root to it, so one message reaches any depth. */
  reveal(revision: number, path: { id: number; node: TreeNode }[]): void;
}

/** Messages travel as JSON, in which an Error would arrive empty. */
export function withPlainError(message: { e?: Error }): object {
  return message.e ? { ...message, e: { message: message.e.message, remedy: detailsOf(message.e).remedy } } : message;
}
