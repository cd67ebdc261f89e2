import "../../../media/styles/test-set.css";
import type { JSX } from "preact";
import type { Remedy } from "../../protocol/errors";
import type { TestRemarks } from "../../protocol/test-set";
import { choicesFor } from "../../wording/remedies";
import { Problem } from "../messages";
import type { Session } from "../session";
import { Icon } from "../ui/controls";

interface TestMessagesProps {
  session: Session;
  /** The query that asked for test figures. */
  asked: { problem?: string; remedy?: Remedy };
  remarks?: TestRemarks;
}

/** Why there are no test figures, or what to know about them. Its links change how the test set alone is read. */
export function TestMessages({ session, asked, remarks }: TestMessagesProps): JSX.Element {
  const links = (remedy?: Remedy): JSX.Element => (
    <span class="test-choice">
      {choicesFor(remedy).map(({ label, options }) => (
        <button class="link" onClick={() => void session.host.rereadTestSet(options)}>
          {label}
        </button>
      ))}
    </span>
  );
  return (
    <>
      {asked.problem && <Problem message={asked.problem}>{links(asked.remedy)}</Problem>}
      {remarks?.warning && (
        <div class="message test-warning" role="alert">
          <Icon name="warning" />
          <p>{remarks.warning}</p>
        </div>
      )}
      {remarks && remarks.notes.length > 0 && (
        <div class="notes test-notes" role="group" aria-label="Notes on the test set">
          {remarks.notes.map(({ message, remedy }) => (
            <div class="message">
              <Icon name="info" />
              <p>
                Test set: {message} {links(remedy)}
              </p>
            </div>
          ))}
        </div>
      )}
    </>
  );
}
