import { useEffect } from "preact/hooks";

/** Takes Ctrl+F, or Cmd+F, for as long as the component is shown. */
export function useFindKey(onFind: () => void): void {
  useEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      // VS Code itself goes by keyCode, which is the same on a Latin and a Cyrillic keyboard.
      if (event.keyCode !== 70 || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
      event.preventDefault();
      // VS Code listens on the window.
      event.stopPropagation();
      onFind();
    };
    document.addEventListener("keydown", listen);
    return () => document.removeEventListener("keydown", listen);
  }, [onFind]);
}
