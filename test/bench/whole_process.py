"""What a Python user runs to get from a file to a tree of depth 8. Prints its peak memory in bytes."""

import json
import resource
import sys

request = json.load(sys.stdin)
path = request["path"]
reader, learner = request["peer"].split(" + ")
if reader == "polars":
    import polars as pl

    table = pl.read_parquet(path) if path.endswith(".parquet") else pl.read_csv(path)
    x, y = table.drop("y").to_numpy(), (table["y"] == "yes").to_numpy()
else:
    import pandas as pd

    x = pd.read_csv(path)
    y = x.pop("y") == "yes"
if learner == "LightGBM":
    import lightgbm

    lightgbm.train({"objective": "binary", "max_depth": 8, "num_leaves": 256, "verbose": -1}, lightgbm.Dataset(x, y), 1)
else:
    from sklearn.tree import DecisionTreeClassifier

    DecisionTreeClassifier(max_depth=8).fit(x, y)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
