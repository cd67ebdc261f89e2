"""scikit-learn's cost-complexity path, and its leaves at some costs."""

import json
import sys

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor


def answer(case):
    x = np.array(case["columns"], dtype=float).T
    kind = DecisionTreeRegressor if case["criterion"] == "squared_error" else DecisionTreeClassifier
    tree = kind(criterion=case["criterion"], min_samples_leaf=case["minLeaf"], random_state=0)
    path = tree.cost_complexity_pruning_path(x, case["y"], sample_weight=case["w"])
    fits = (tree.set_params(ccp_alpha=alpha).fit(x, case["y"], sample_weight=case["w"]) for alpha in case["alphas"])
    return {"costs": path.ccp_alphas[1:].tolist(), "leaves": [int(fit.get_n_leaves()) for fit in fits]}


json.dump([answer(case) for case in json.load(sys.stdin)], sys.stdout)
