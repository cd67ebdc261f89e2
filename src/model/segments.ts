export interface SegmentsQueries {}
