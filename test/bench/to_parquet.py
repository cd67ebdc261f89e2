"""Writes a CSV file again as Parquet, with polars' defaults, and prints the new path."""

import json
import sys

import polars as pl

path = json.load(sys.stdin)["path"]
pl.read_csv(path).write_parquet(f"{path}.parquet")
json.dump(f"{path}.parquet", sys.stdout)
