import type { JSX } from "preact";
import { focusDiagram } from "../diagram/focus";
import type { Session } from "../session";
import { IconButton } from "../ui/controls";

export function closeInspector(session: Session): void {
  focusDiagram();
  session.diagram.selected.value = undefined;
}

export function CloseInspector({ session }: { session: Session }): JSX.Element {
  return <IconButton icon="close" label="Close the inspector" onClick={() => closeInspector(session)} />;
}
