"""Models as scikit-learn 1.2, XGBoost 1.7 and LightGBM 3.3 save them. Usage: write_older_models.py FOLDER"""

import pathlib
import sys

import joblib
import lightgbm
import xgboost
from probes import NUMBERS, probes, table, with_gaps, write_case
from sklearn import ensemble, tree

out = pathlib.Path(sys.argv[1])
out.mkdir(parents=True, exist_ok=True)
everything, targets = table(400)
numbers = everything[NUMBERS]
gappy = with_gaps(everything, targets["number"])
few = {"max_depth": 3, "n_estimators": 2, "random_state": 0}
stops = {"eval_set": [(numbers, 2 - targets["three"])], "verbose": False}

for name, model, frame, target, fit in [
    ("sklearn-tree.joblib", tree.DecisionTreeClassifier(max_depth=4), numbers, "words", {}),
    ("sklearn-forest.joblib", ensemble.RandomForestClassifier(**few), numbers, "words", {}),
    ("sklearn-boosted.joblib", ensemble.GradientBoostingClassifier(**few), numbers, "words", {}),
    ("sklearn-hist.joblib", ensemble.HistGradientBoostingRegressor(max_iter=2, max_depth=3), gappy[NUMBERS], "number", {}),
    ("xgboost-wrapper.joblib", xgboost.XGBClassifier(**few), gappy[NUMBERS], "two", {}),
    ("xgboost-dart.json", xgboost.XGBRegressor(booster="dart", rate_drop=0.5, one_drop=1, **few), numbers, "number", {}),
    ("xgboost-stopped.json", xgboost.XGBClassifier(early_stopping_rounds=1, **few), numbers, "three", stops),
    ("lightgbm-wrapper.joblib", lightgbm.LGBMClassifier(min_data_per_group=5, **few), gappy, "yes-no", {}),
]:
    model.fit(frame, targets[target], **fit)
    model.save_model(out / name) if name.endswith(".json") else joblib.dump(model, out / name, compress=3)
    rows = probes(frame, [], None, 1, 30, [])
    shares = model.predict_proba(rows) if hasattr(model, "predict_proba") else None
    write_case(out / name, rows, model.predict(rows), shares)
