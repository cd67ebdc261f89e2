"""Held-out score and leaves of scikit-learn's default tree, and of one tuned by 5-fold cross-validation."""

import json
import sys
import warnings

import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

LEAVES = [2, 3, 4, 6, 8, 10, 12, 16, 24, 32, 64, 128, 256, 512, 1024]

warnings.simplefilter("ignore")
request = json.load(sys.stdin)
x = pd.get_dummies(pd.DataFrame(dict(enumerate(request["columns"]))).rename(columns=str)).to_numpy(np.float32)
y = np.array(request["y"])
regression = request["task"] == "regression"
tree = (DecisionTreeRegressor if regression else DecisionTreeClassifier)(random_state=0)
folds = (KFold if regression else StratifiedKFold)(5, shuffle=True, random_state=0)


def answer(split):
    train, test = split["train"], split["test"]
    tuned = GridSearchCV(tree, {"max_leaf_nodes": LEAVES}, cv=folds).fit(x[train], y[train]).best_estimator_
    models = {"default": tree.fit(x[train], y[train]), "tuned": tuned}
    return {name: {"score": model.score(x[test], y[test]), "leaves": int(model.get_n_leaves())} for name, model in models.items()}


json.dump([answer(split) for split in request["splits"]], sys.stdout)
