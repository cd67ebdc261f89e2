/** The table that SQL scores unless another is named: the data file's name, as one identifier. */
export function tableNameOf(dataPath: string): string {
  return dataPath.replace(/^.*\/|(?<=[^/])\.[^./]*$/g, "").replaceAll(".", "_");
}

/** The path of a `.py` file, with its name made one that `import` accepts: `telco-churn.py` gives `telco_churn.py`. */
export function importablePath(path: string): string {
  return path.replace(/[^/]*(?=\.py$)/, (name) =>
    name
      .normalize("NFKC")
      .replace(/\P{XID_Continue}+/gu, "_")
      .replace(/^(?=[^\p{XID_Start}_])/u, "_"),
  );
}
