export interface ScoreQueries {}
