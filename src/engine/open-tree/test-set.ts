import { InputError } from "../../protocol/errors";
import type { ViewState } from "../../protocol/webview";
import type { TestOrigin } from "../files/storage";
import type { WatchedFile } from "./host";

/** Which file is a tree's test set. Each query names it to the worker, so a new worker simply reads it again. */
export class TestSetChoice {
  file?: WatchedFile;
  private stopWatching?: () => void;

  constructor(private readonly onChange: (testSet: ViewState["testSet"]) => void) {}

  use(file: WatchedFile | undefined): void {
    this.dispose();
    this.file = file;
    if (!file) return this.onChange(undefined);
    const announce = async (): Promise<void> => {
      const key = await keyOf(file);
      if (this.file === file) this.onChange({ name: file.name, key: key ?? "" });
    };
    this.stopWatching = file.watch(() => void announce());
    void announce();
  }

  async origin(): Promise<TestOrigin | undefined> {
    const { file } = this;
    if (!file) return undefined;
    const key = await keyOf(file);
    if (!key) throw new InputError(`${file.name} was deleted or moved. Restore it, or choose another test set.`);
    return { name: file.name, key, origin: await file.origin() };
  }

  dispose(): void {
    this.stopWatching?.();
  }
}

async function keyOf(file: WatchedFile): Promise<string | undefined> {
  const version = await file.version();
  return version && `${file.path} ${version}`;
}
