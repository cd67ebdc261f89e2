import type { ComparisonQueries } from "./comparison";
import type { DataQueries } from "./data-profile";
import type { InspectorQueries } from "./inspection";
import type { ReadingQueries } from "../model/saved/reading";
import type { ScoreQueries } from "./score";
import type { SearchQueries } from "./search";
import type { SegmentsQueries } from "./segments";
import type { WhatIfQueries } from "./what-if";

/** What can be asked about a table and the tree that a recipe gives. Requests and answers are plain JSON. */
export interface Queries
  extends
    DataQueries,
    InspectorQueries,
    ComparisonQueries,
    ReadingQueries,
    ScoreQueries,
    SearchQueries,
    SegmentsQueries,
    WhatIfQueries {}

export type QueryName = keyof Queries;
export type RequestOf<Name extends QueryName> = Parameters<Queries[Name]>[0];
export type AnswerOf<Name extends QueryName> = ReturnType<Queries[Name]>;
