import type { ComparisonQueries } from "./comparison";
import type { DataQueries } from "./data-profile";
import type { InspectorQueries } from "./inspection";
import type { PictureQueries } from "./picture";
import type { ScoreQueries } from "./score";
import type { SearchQueries } from "./search";
import type { SegmentsQueries } from "./segments";
import type { WhatIfQueries } from "./what-if";
import type { EnsembleQueries } from "./ensemble";

/** What can be asked about an open tree. Requests and answers are plain JSON. */
export interface Queries
  extends
    DataQueries,
    EnsembleQueries,
    InspectorQueries,
    ComparisonQueries,
    PictureQueries,
    ScoreQueries,
    SearchQueries,
    SegmentsQueries,
    WhatIfQueries {}

export type QueryName = keyof Queries;
export type RequestOf<Name extends QueryName> = Parameters<Queries[Name]>[0];
export type AnswerOf<Name extends QueryName> = ReturnType<Queries[Name]>;

/** What a query needs: the tree alone, its rows too, or its rows and either the test set or the recipe. An `ensemble` is another library's whole model. */
export type Need = "model" | "rows" | "test-set" | "recipe" | "ensemble";

/** The engine's answer to a query is given only what is declared here. */
export const NEEDS = {
  findNodes: "model",
  whatIfFields: "model",
  trace: "model",
  overview: "model",

  preview: "rows",
  profile: "rows",
  rowChange: "rows",
  rowOnLine: "rows",
  nodeDetail: "rows",
  rivals: "rows",
  columnProfile: "rows",
  trial: "rows",
  nodeRows: "rows",
  splitCharts: "rows",
  scatter: "rows",
  stability: "rows",
  scoreReport: "rows",
  segments: "rows",
  allSegments: "rows",
  segmentsText: "rows",

  testedSegments: "test-set",
  testedSegmentsText: "test-set",
  testScore: "test-set",
  testedNode: "test-set",

  rootCuts: "recipe",
  sizePath: "recipe",
  shuffleImportance: "recipe",
  compare: "recipe",
  comparedNodes: "recipe",
  decision: "recipe",
  changedRows: "recipe",

  modelTrees: "ensemble",
  modelColumns: "ensemble",
  modelCuts: "ensemble",
  modelScore: "ensemble",
  modelRivals: "ensemble",
  contributions: "ensemble",
} as const satisfies Record<QueryName, Need>;
