"""What a Python user runs to get from a CSV to a tree of depth 8. Prints its peak memory in bytes."""

import json
import resource
import sys

import pandas as pd

request = json.load(sys.stdin)
table = pd.read_csv(request["path"])
y = table.pop("y") == "yes"
if request["peer"] == "LightGBM":
    import lightgbm

    lightgbm.train({"objective": "binary", "max_depth": 8, "num_leaves": 256, "verbose": -1}, lightgbm.Dataset(table, y), 1)
else:
    from sklearn.tree import DecisionTreeClassifier

    DecisionTreeClassifier(max_depth=8).fit(table, y)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
