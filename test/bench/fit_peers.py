"""Seconds that each peer takes to fit one tree, from columns in memory."""

import json
import os
import sys
import time

import lightgbm
import numpy as np
import pandas as pd
import xgboost
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

request = json.load(sys.stdin)
table = pd.read_csv(request["path"], **request["read"])
target = table.pop(request["target"])
weights = table.pop("w").to_numpy() if "w" in table else None
regression = pd.api.types.is_numeric_dtype(target)
y = target.to_numpy() if regression else pd.factorize(target)[0]
# Categories go in as codes, which is the peers' fastest way, though it only cuts them in their coded order.
x = np.column_stack([cells if pd.api.types.is_numeric_dtype(cells) else pd.factorize(cells)[0] for _, cells in table.items()])
threads = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()


def fit_sklearn(depth, criterion):
    tree = DecisionTreeRegressor() if regression else DecisionTreeClassifier(criterion=criterion)
    tree.set_params(max_depth=depth).fit(x, y, sample_weight=weights)


def fit_xgboost(depth, _criterion):
    objective = "reg:squarederror" if regression else "binary:logistic"
    settings = {"tree_method": "exact", "objective": objective, "max_depth": depth, "nthread": threads}
    xgboost.train(settings, xgboost.DMatrix(x, y, weight=weights), 1)


def fit_lightgbm(depth, _criterion):
    objective = "regression" if regression else "binary"
    settings = {"objective": objective, "max_depth": depth, "num_leaves": 2**depth, "num_threads": threads, "verbose": -1}
    lightgbm.train(settings, lightgbm.Dataset(x, y, weight=weights), 1)


def seconds(peer, depth, criterion):
    runs = []
    while len(runs) < request["repeats"] and max(runs, default=0) < 5:
        started = time.perf_counter()
        {"scikit-learn": fit_sklearn, "XGBoost exact": fit_xgboost, "LightGBM": fit_lightgbm}[peer](depth, criterion)
        runs.append(time.perf_counter() - started)
    return np.median(runs)


json.dump([seconds(*fit) for fit in request["fits"]], sys.stdout)
