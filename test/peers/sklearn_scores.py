"""scikit-learn's own trees on given folds, with its metrics and permutation importance; and bootstrapped stumps."""

import json
import sys

import numpy as np
from sklearn import metrics
from sklearn.inspection import permutation_importance
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor


def proper_loss(tree, x, y, w):
    if isinstance(tree, DecisionTreeRegressor):
        return np.sum(w * (tree.predict(x) - y) ** 2)
    return np.sum(w * ((tree.predict_proba(x) - (y[:, None] == tree.classes_)) ** 2).sum(axis=1))


def scores(case, x, y):
    w = np.array(case["w"])
    kind = DecisionTreeRegressor if case["task"] == "regression" else DecisionTreeClassifier
    predicted, guessed = y.copy(), y.copy()
    rises, baseline, aucs, pairs = 0, 0, [], []
    for held in case["folds"]:
        rest = np.setdiff1d(np.arange(len(y)), held)
        tree = kind(min_samples_leaf=case["minLeaf"], ccp_alpha=case["alpha"]).fit(x[rest], y[rest], w[rest])
        root = kind(min_samples_split=len(y)).fit(x[rest], y[rest], w[rest])
        predicted[held], guessed[held] = tree.predict(x[held]), root.predict(x[held])
        baseline += proper_loss(root, x[held], y[held], w[held])
        rises += permutation_importance(
            tree, x[held], y[held], scoring=lambda t, a, b: -proper_loss(t, a, b, w[held]), n_repeats=30, random_state=0
        ).importances_mean
        if kind is DecisionTreeClassifier:
            sides = [y[held] == name for name in tree.classes_]
            shares = tree.predict_proba(x[held]).T
            aucs.append([metrics.roc_auc_score(a, b, sample_weight=w[held]) for a, b in zip(sides, shares)])
            pairs.append([w[held][side].sum() * w[held][~side].sum() for side in sides])

    def both(metric):
        return {"tree": metric(y, predicted, sample_weight=w), "baseline": metric(y, guessed, sample_weight=w)}

    answer = {"rises": (rises / baseline).tolist()}
    if kind is DecisionTreeRegressor:
        return answer | {
            "rmse": both(metrics.root_mean_squared_error),
            "mae": both(metrics.mean_absolute_error),
            "r2": both(metrics.r2_score),
        }
    precision, recall, _, _ = metrics.precision_recall_fscore_support(y, predicted, sample_weight=w)
    return answer | {
        "accuracy": both(metrics.accuracy_score),
        "balancedAccuracy": both(metrics.balanced_accuracy_score),
        "confusion": metrics.confusion_matrix(y, predicted, sample_weight=w).tolist(),
        "precision": precision.tolist(),
        "recall": recall.tolist(),
        "auc": np.average(aucs, weights=pairs, axis=0).tolist(),
    }


def gini(y):
    return 1 - ((np.unique(y, return_counts=True)[1] / max(1, len(y))) ** 2).sum()


def stability(case, x, y):
    random = np.random.default_rng(0)

    def stump(rows, targets):
        tree = DecisionTreeClassifier(max_depth=1, random_state=0).fit(x[rows], targets).tree_
        return tree.feature[0], tree.threshold[0]

    def gain(rows, targets, column, threshold):
        left = x[rows, column] <= threshold
        return gini(targets) - left.mean() * gini(targets[left]) - (~left).mean() * gini(targets[~left])

    everyone = np.arange(len(y))
    own = stump(everyone, y)
    thresholds, held_out, by_chance = [], [], []
    for _ in range(case["rounds"]):
        drawn = random.choice(everyone, len(y))
        rest = np.setdiff1d(everyone, drawn)
        column, threshold = stump(drawn, y[drawn])
        thresholds += [threshold] if column == own[0] else []
        held_out.append(gain(rest, y[rest], column, threshold))
        shuffled = random.permutation(y)
        by_chance.append(gain(everyone, shuffled, *stump(everyone, shuffled)))
    return {"gain": gain(everyone, y, *own), "thresholds": thresholds, "heldOut": held_out, "shuffled": by_chance}


case = json.load(sys.stdin)
work = stability if "rounds" in case else scores
json.dump(work(case, np.array(case["columns"], dtype=float).T, np.array(case["y"])), sys.stdout)
