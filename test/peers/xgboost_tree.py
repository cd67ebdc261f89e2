"""The first tree of XGBoost's exact method, started from the mean."""

import json
import sys

import numpy as np
import xgboost


def answer(case):
    y = np.array(case["y"], dtype=float)
    data = xgboost.DMatrix(np.array(case["columns"], dtype=float).T, y, weight=case.get("w"))
    settings = {
        "tree_method": "exact",
        "objective": case["objective"],
        "base_score": np.average(y, weights=case.get("w")),
        "lambda": case["lambda"],
        "max_depth": case["maxDepth"],
        "min_child_weight": 0,
    }
    return json.loads(xgboost.train(settings, data, 1).get_dump(dump_format="json", with_stats=True)[0])


json.dump([answer(case) for case in json.load(sys.stdin)], sys.stdout)
