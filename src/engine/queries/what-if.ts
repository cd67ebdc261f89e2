import type { WhatIfQueries } from "../../model/what-if";
import type { Answers } from "./context";

export const whatIfAnswers: Answers<WhatIfQueries> = {};
