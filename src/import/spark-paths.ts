const PART = /^((bestModel|stages\/\d+_[^/]+)(\/|$)){0,8}(stages|(metadata|data|treesMetadata)(\/part-[^/]*)?)?$/;

/** Whether a path inside a Spark model's folder may be needed, or lead to a file that is. */
export function isPartOfModel(path: string): boolean {
  return PART.test(path);
}
