/** A copy of a string. V8 keeps a longer substring as a view, which would keep all of its source text alive. */
export function detach(text: string): string {
  return text.length < 13 ? text : [text[0], text.slice(1)].join("");
}

/** Different texts, numbered as they first appear, and how often each occurs. */
export class Tally {
  readonly texts: string[] = [];
  readonly counts: number[] = [];
  characters = 0;
  private readonly numbers = new Map<string, number>();

  /** Returns the text's number. */
  add(text: string, count: number = 1): number {
    let number = this.numbers.get(text);
    if (number === undefined) {
      number = this.texts.length;
      this.texts.push(detach(text));
      this.counts.push(0);
      this.numbers.set(this.texts[number], number);
      this.characters += text.length;
    }
    this.counts[number] += count;
    return number;
  }
}
