import { CRITERIA } from "../tree/criteria";

export const CRITERION_NAMES: string[] = CRITERIA.map(({ name }) => name);
