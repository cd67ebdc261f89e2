import type { ScoringOptions } from "../../model/saved/reading";
import { InputError } from "../../protocol/errors";
import type { ViewState } from "../../protocol/webview";
import type { TestOrigin } from "../files/storage";
import type { WatchedFile } from "./host";

/** Which file is a tree's test set. Each query names it to the worker, so a new worker simply reads it again. */
export class TestSetChoice {
  file?: WatchedFile;
  private overrides: ScoringOptions = {};
  private stopWatching?: () => void;

  constructor(private readonly onChange: (testSet: ViewState["testSet"]) => void) {}

  use(file: WatchedFile | undefined, overrides: ScoringOptions = {}): void {
    this.dispose();
    this.file = file;
    this.overrides = overrides;
    if (!file) return this.onChange(undefined);
    const announce = async (): Promise<void> => {
      const key = await keyOf(file, overrides);
      if (this.file === file && this.overrides === overrides) this.onChange({ name: file.name, key: key ?? "" });
    };
    this.stopWatching = file.watch(() => void announce());
    void announce();
  }

  reread(change: ScoringOptions): void {
    this.use(this.file, { ...this.overrides, ...change });
  }

  async origin(): Promise<TestOrigin | undefined> {
    const { file, overrides } = this;
    if (!file) return undefined;
    const key = await keyOf(file, overrides);
    if (!key) throw new InputError(`${file.name} was deleted or moved. Restore it, or choose another test set.`);
    return { name: file.name, key, overrides, origin: await file.origin() };
  }

  dispose(): void {
    this.stopWatching?.();
  }
}

async function keyOf(file: WatchedFile, overrides: ScoringOptions): Promise<string | undefined> {
  const version = await file.version();
  return version && `${file.path} ${version} ${JSON.stringify(overrides)}`;
}
