import type { AtNode } from "./inspection";
import type { NodeSides, TestRemarks, TestScore } from "./test-set";

/** What some rows show: a class's rate, or the target's mean. */
export interface Estimate {
  rows: number;
  /** Of all rows, or of all weight. */
  share: number;
  /** Absent when there are no rows. */
  value?: number;
  /** At 95%. Absent for a mean of fewer than two rows. */
  interval?: [number, number];
  /** `value` ÷ that of all rows. Absent where a ratio means nothing, as with dates or negative targets. */
  lift?: number;
}

/** What new rows are expected to show, allowing for the luck that chose a segment. */
export interface Forecast {
  value: number;
  /** At 95%, for the rate or mean of many new rows. */
  interval: [number, number];
}

/** A node's rows in the training file and, if there is one, the test set. */
export interface Figures {
  training: Estimate;
  /** Absent when there are no training rows. */
  forecast?: Forecast;
  test?: Estimate;
}

export interface Segment extends Figures {
  id: number;
  /** The child positions from the root. */
  positions: number[];
  rule: string;
}

export type SegmentOrder = "tree" | "rows" | "value" | "estimate" | "low" | "testRows" | "testValue";

interface WithTestKey {
  /** The test set's key, so that another file makes another request. */
  testKey?: string;
}

/** What the table of segments shows, and in which order. */
export interface SegmentsView {
  /** The class whose rate is wanted. If the tree has no such class, a default is chosen. */
  className?: string;
  order: SegmentOrder;
  descending: boolean;
}

export interface SegmentsRequest extends SegmentsView, WithTestKey {
  page: number;
}

export interface SegmentPage {
  className?: string;
  overall: Figures;
  /** The page that was asked for, or the last if there are fewer. */
  page: number;
  segments: Segment[];
  /** The ends of a scale that holds every leaf's value. */
  range: [number, number];
  testRemarks?: TestRemarks;
}

export const SEGMENTS_PER_PAGE = 50;

export interface SegmentsQueries {
  segments(request: SegmentsRequest): SegmentPage;
  /** The same with test figures. */
  testedSegments(request: SegmentsRequest): SegmentPage;
  /** Every segment, with its whole rule. */
  allSegments(request: SegmentsView): Pick<SegmentPage, "className" | "overall" | "segments">;
  /** The whole table as tab-separated text, to paste into a spreadsheet. */
  segmentsText(request: SegmentsView): string;
  testedSegmentsText(request: SegmentsView): string;
  /** Null without a test set, as is `testedNode`. */
  testScore(request: WithTestKey): TestScore | null;
  testedNode(request: AtNode & WithTestKey): NodeSides | null;
}
