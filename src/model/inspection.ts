export interface InspectorQueries {}
