/** A copy of a string. V8 keeps a longer substring as a view, which would keep all of its source text alive. */
export function detach(text: string): string {
  return text.length < 13 ? text : [text[0], text.slice(1)].join("");
}

/** FNV-1a, with its high bits folded into the low ones that pick a slot. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash ^ (hash >>> 15);
}

export type TextCounts = Pick<Tally, "texts" | "counts">;

/** Different texts, numbered as they first appear, and how often each occurs. */
export class Tally {
  readonly texts: string[] = [];
  readonly counts: number[] = [];
  characters = 0;
  /** A hash table of pairs: a hash, and its text's number from 1. A Map is several times slower on fresh strings. */
  private slots = new Int32Array(16);

  /** Returns the text's number. */
  add(text: string, count: number = 1): number {
    const { slots, texts } = this;
    const hash = hashOf(text);
    const slot = this.slotOf(text, hash);
    const number = slots[slot + 1] - 1;
    if (number >= 0) {
      this.counts[number] += count;
      return number;
    }
    slots[slot] = hash;
    slots[slot + 1] = texts.push(detach(text));
    this.counts.push(count);
    this.characters += text.length;
    if (4 * texts.length > slots.length) this.grow();
    return texts.length - 1;
  }

  /** The text's number, or -1. */
  find(text: string): number {
    return this.slots[this.slotOf(text, hashOf(text)) + 1] - 1;
  }

  /** Where the text is, or else where it would go. */
  private slotOf(text: string, hash: number): number {
    const { slots, texts } = this;
    let slot = (hash << 1) & (slots.length - 1);
    while (slots[slot + 1] !== 0 && (slots[slot] !== hash || texts[slots[slot + 1] - 1] !== text))
      slot = (slot + 2) & (slots.length - 1);
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(2 * old.length));
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] << 1) & (slots.length - 1);
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}
