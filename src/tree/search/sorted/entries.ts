/** An entry of a sorted list has a row's position in its low 16 bits, and its rank in the high 16. Equal values share a rank. */
export const RANK_SHIFT = 16;
export const POSITION = 0xffff;
export const MISSING_RANK = 0xffff;
export const MOST_LISTED_ROWS = 0xffff;
