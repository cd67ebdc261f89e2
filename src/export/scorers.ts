/** The exports that score rows. Apart from `formats.ts`, so that naming them bundles none. */
export const SCORERS = ["sql", "python", "typescript"];
