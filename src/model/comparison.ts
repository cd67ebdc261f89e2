export interface ComparisonQueries {}
