import "../../../media/styles/test-set.css";
import type { JSX } from "preact";
import type { Session } from "../session";

/** The links that choose a test set, or change and remove the chosen one. */
export function TestSetChoice({ session: { host, state } }: { session: Session }): JSX.Element {
  const choose = (): void => void host.chooseTestSet();
  if (!state.value.testSet) {
    return (
      <button class="link" onClick={choose}>
        Choose a test set…
      </button>
    );
  }
  return (
    <span class="test-choice">
      <button class="link" aria-label="Change the test set" onClick={choose}>
        Change…
      </button>
      <button class="link" aria-label="Remove the test set" onClick={() => void host.removeTestSet()}>
        Remove
      </button>
    </span>
  );
}
