/** The table that SQL scores unless another is named: the data file's name, as one identifier. */
export function tableNameOf(dataPath: string): string {
  return dataPath.replace(/^.*\/|(?<=[^/])\.[^./]*$/g, "").replaceAll(".", "_");
}
