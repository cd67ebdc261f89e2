"""For each set of rows, scikit-learn's impurity and the gain of its best split."""

import json
import sys

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor


def best_split(x, y, weights, criterion, min_leaf):
    kind = DecisionTreeRegressor if criterion in ("squared_error", "poisson") else DecisionTreeClassifier
    tree = kind(criterion=criterion, max_depth=1, min_samples_leaf=min_leaf).fit(x, y, sample_weight=weights).tree_
    sizes = tree.weighted_n_node_samples
    gain = tree.impurity[0] - sizes[1:] @ tree.impurity[1:] / sizes[0] if tree.node_count > 1 else 0
    return {"impurity": tree.impurity[0], "gain": gain}


def answer(case):
    x = np.array(case["columns"], dtype=float).T
    y = np.array(case["y"])
    weights = np.array(case.get("w") or [1.0] * len(y))
    return [best_split(x[rows], y[rows], weights[rows], case["criterion"], case["minLeaf"]) for rows in case["nodes"]]


json.dump([answer(case) for case in json.load(sys.stdin)], sys.stdout)
