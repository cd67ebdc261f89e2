import { placeAt, type Place } from "../../diagram/unfold";
import type { Turn } from "../../model/rule";
import { sameSplit, type Steer } from "../../model/steering";
import type { Session } from "../session";

/** The decisions behind the tree on screen. Its nodes and notes name them by their index here. */
export function shownSteering(session: Session): Steer[] {
  return session.state.value.tree?.recipe.steering ?? [];
}

/** Drops some decisions of the tree on screen and adds another, in one refit that builds on any still running. */
export function steer(session: Session, dropped: (number | undefined)[], added?: Steer): void {
  // By content, since each state that the host sends has copies of its own.
  const gone = new Set(dropped.map((index) => index !== undefined && JSON.stringify(shownSteering(session)[index])));
  const kept = (session.recipe.value?.steering ?? []).filter((decision) => !gone.has(JSON.stringify(decision)));
  const steering = added ? [...kept.filter(({ path }) => !isSamePath(path, added.path)), added] : kept;
  session.refit({ steering: steering.length > 0 ? steering : undefined });
}

export function pathOf(turns: Turn[]): Steer["path"] {
  return turns.map(({ condition, child }) => ({ split: condition, child }));
}

export function placeOf(path: { child: number }[]): Place {
  return placeAt(path.map(({ child }) => child));
}

function isSamePath(a: Steer["path"], b: Steer["path"]): boolean {
  return (
    a.length === b.length && a.every(({ split, child }, at) => child === b[at].child && sameSplit(split, b[at].split))
  );
}
