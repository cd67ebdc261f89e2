/** How many processes this one has running. In the extension host, those beyond the editor's own are workers. */
export const workerCount = () => process.getActiveResourcesInfo().filter((kind) => kind === "ProcessWrap").length;
