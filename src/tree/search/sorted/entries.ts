/** An entry of a sorted list holds a row's position in its node and, above that, a rank that equal values share. */
export const RANK_SHIFT = 16;
export const POSITION = 0xffff;
export const MISSING_RANK = 0xffff;
export const MOST_LISTED_ROWS = 0xffff;
