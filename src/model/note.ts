/** Something the user should know about how a file was read or a tree was fitted. */
export interface Note {
  kind: string;
  message: string;
  column?: string;
  /** For a steering decision that no longer applies: its index in the recipe. */
  steer?: number;
}
