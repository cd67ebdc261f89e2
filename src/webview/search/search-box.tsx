import "../../../media/styles/search.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { formatCount } from "../../wording/format";
import { focusDiagram } from "../diagram/focus";
import { Icon, IconButton } from "../ui/controls";
import { useFindKey } from "../ui/use-find-key";
import type { Search } from "./use-search";

/** A button that opens into the field, the count of hits and the way through them. */
export function SearchBox({ search }: { search: Search }): JSX.Element {
  const { text, setText, found, step } = search;
  const input = useRef<HTMLInputElement>(null);
  const isOpen = text !== undefined;
  const open = (): void => {
    if (!isOpen) return setText("");
    input.current!.focus();
    input.current!.select();
  };
  const close = (): void => {
    focusDiagram();
    setText(undefined);
  };
  useFindKey(open);
  useLayoutEffect(() => input.current?.focus(), [isOpen]);

  if (!isOpen) {
    return (
      <button class="quiet" title="Find a column, category or class (Ctrl+F)" onClick={open}>
        <Icon name="search" /> Find
      </button>
    );
  }
  const hasNone = !found?.ids.size;
  return (
    <div class="search field" role="search" onKeyDown={({ key }) => key === "Escape" && close()}>
      <input
        ref={input}
        type="text"
        aria-label="Find a column, category or class"
        placeholder="Column or class"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={({ key, shiftKey, isComposing }) => key === "Enter" && !isComposing && step(shiftKey ? -1 : 1)}
      />
      <span role="status">{wordCount(search)}</span>
      <IconButton icon="arrow-up" label="Previous match" disabled={hasNone} onClick={() => step(-1)} />
      <IconButton icon="arrow-down" label="Next match" disabled={hasNone} onClick={() => step(1)} />
      <IconButton icon="close" label="Close the search" onClick={close} />
    </div>
  );
}

function wordCount({ found, index, problem }: Search): string | undefined {
  if (!found) return problem;
  return found.ids.size === 0 ? "No matches" : `${formatCount(index + 1)} of ${formatCount(found.ids.size)}`;
}
