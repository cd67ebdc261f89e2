"""Predictions and leaves of a scikit-learn tree whose max_leaf_nodes is tuned on five folds of the right kind."""

import json
import sys
import warnings

import numpy as np
import pandas as pd
import sklearn
from sklearn import metrics
from sklearn.model_selection import GroupKFold, KFold, StratifiedKFold, TimeSeriesSplit
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

LEAVES = [2, 3, 4, 6, 8, 10, 12, 16, 24, 32, 64, 128, 256, 512, 1024, 2048, 4096]

warnings.simplefilter("ignore")
request = json.load(sys.stdin)
x = pd.get_dummies(pd.DataFrame(dict(enumerate(request["columns"]))).rename(columns=str)).to_numpy(np.float32)
y = np.array(request["y"])
groups = np.array(request["groups"]) if "groups" in request else None
regression = request["task"] == "regression"
metric = request["metric"]
log = request["options"].pop("log", False)
score = {
    "usual": metrics.r2_score if regression else metrics.accuracy_score,
    "auc": lambda actual, shares: metrics.roc_auc_score(actual == request["event"], shares),
    "deviance": lambda actual, guesses: -metrics.mean_poisson_deviance(actual, np.maximum(guesses, 1e-9)),
    "median error": lambda actual, guesses: -metrics.median_absolute_error(actual, guesses),
}[metric]
folds = {
    "random": (KFold if regression else StratifiedKFold)(5, shuffle=True, random_state=0),
    "group": GroupKFold(5),
    "later": TimeSeriesSplit(5),
}[request["holdOut"]]


def fit(rows, leaves):
    kind = DecisionTreeRegressor if regression else DecisionTreeClassifier
    model = kind(random_state=0, max_leaf_nodes=leaves, **request["options"])
    return model.fit(x[rows], np.log(y[rows]) if log else y[rows])


def predictions(model, rows, sizes):
    """A tree grown best first holds every smaller one: that of k leaves is its first 2k - 1 nodes."""
    tree = model.tree_
    values = tree.value[:, 0, :]
    if regression:
        guesses = np.exp(values[:, 0]) if log else values[:, 0]
    elif metric == "auc":
        guesses = values[:, list(model.classes_).index(request["event"])]
    else:
        guesses = model.classes_[values.argmax(axis=1)]
    parent = np.zeros(tree.node_count, int)
    splits = np.flatnonzero(tree.children_left >= 0)
    parent[tree.children_left[splits]] = parent[tree.children_right[splits]] = splits
    nodes = model.apply(x[rows])
    found = {}
    for leaves in sorted(sizes, reverse=True):
        while (deep := nodes >= 2 * leaves - 1).any():
            nodes[deep] = parent[nodes[deep]]
        found[leaves] = guesses[nodes]
    return [found[leaves] for leaves in sizes]


def answer(split):
    train = np.array(split["train"])
    scores = [
        [score(y[train[held]], each) for each in predictions(fit(train[kept], LEAVES[-1]), train[held], LEAVES)]
        for kept, held in folds.split(train, y[train], None if groups is None else groups[train])
    ]
    leaves = LEAVES[np.nanmean(scores, axis=0).argmax()]
    model = fit(train, leaves)
    return {"guesses": predictions(model, split["test"], [leaves])[0].tolist(), "leaves": int(model.get_n_leaves())}


json.dump({"version": sklearn.__version__, "runs": [answer(split) for split in request["splits"]]}, sys.stdout)
