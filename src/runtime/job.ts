/** How long work reports progress and hears that it is no longer wanted. */
export interface Job {
  /** Once aborted, the work rejects with the signal's reason. */
  signal?: AbortSignal;
  /** `done` runs from 0 to 1 within each stage, such as "Reading". */
  onProgress?: (stage: string, done: number) => void;
}
