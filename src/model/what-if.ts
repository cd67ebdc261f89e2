export interface WhatIfQueries {}
