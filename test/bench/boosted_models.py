"""Usage: boosted_models.py write FOLDER ROWS SEED, or boosted_models.py predict MODEL TABLE OUTPUT."""

import sys

import pandas as pd


def write(folder, rows, seed):
    import lightgbm
    import numpy as np
    import xgboost

    random = np.random.default_rng(int(seed))
    frame = pd.DataFrame(random.normal(size=(int(rows), 20)).round(4)).add_prefix("x")
    frame.to_csv(f"{folder}/rows.csv", index=False)
    training = frame.head(10_000)
    y = training.x0 * training.x1 + training.iloc[:, 2:8].sum(axis=1) + 2 * random.normal(size=len(training)) > 0
    xgboost.XGBClassifier(n_estimators=1000).fit(training, y).save_model(f"{folder}/xgboost.json")
    lightgbm.LGBMClassifier(n_estimators=1000, verbose=-1).fit(training, y).booster_.save_model(f"{folder}/lightgbm.txt")


def predict(model, table, output):
    """The script that a user of the library would write."""
    frame = pd.read_csv(table)
    if model.endswith(".json"):
        import xgboost

        shares = xgboost.Booster(model_file=model).inplace_predict(frame)
    else:
        import lightgbm

        shares = lightgbm.Booster(model_file=model).predict(frame)
    added = {"prediction": (shares > 0.5).astype(int), "probability 0": 1 - shares, "probability 1": shares}
    frame.assign(**added).to_csv(output, index=False)


{"write": write, "predict": predict}[sys.argv[1]](*sys.argv[2:])
