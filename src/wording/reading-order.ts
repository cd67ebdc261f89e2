const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const LEFT_TO_RIGHT_MARK = "\u200e";

/** A right-to-left name would pull the comparison after it to its own side, so that "30 < age ≤ 45" read "30 < 45 ≥ age". */
export function inReadingOrder(rule: string): string {
  return RIGHT_TO_LEFT.test(rule) ? rule.replace(/ [<≤>≥] /g, `${LEFT_TO_RIGHT_MARK}$&`) : rule;
}
