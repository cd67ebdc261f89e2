"""Has scikit-learn, XGBoost and LightGBM save models in a folder, each with rows and the library's predictions.

Usage: write_models.py FOLDER [small|large]. The fixtures are the small ones.
"""

import pathlib
import pickle
import sys
import warnings

import joblib
import lightgbm
import numpy as np
import xgboost
from probes import NUMBERS, probes, table, with_gaps, write_case
from sklearn import ensemble, linear_model, model_selection, pipeline, preprocessing, tree

warnings.simplefilter("ignore")
out = pathlib.Path(sys.argv[1])
(out / "other").mkdir(parents=True, exist_ok=True)
ROWS, TREES, DEPTH, CUTS, PLAIN = (2000, 12, 6, 12, 200) if sys.argv[2:] == ["large"] else (400, 2, 3, 3, 16)
everything, targets = table(ROWS)
numbers = everything[NUMBERS]
gappy_all = with_gaps(everything, targets["number"])
gappy = gappy_all[NUMBERS]
coded = gappy.assign(plan=gappy_all["plan"].cat.codes.replace(-1, np.nan))
BLANKS = [(name, np.nan) for name in NUMBERS]
UNSEEN = [("plan", np.nan), ("plan", "unheard of"), ("shop", 99)]
ODD_CODES = [("plan", np.nan), ("plan", 77.0), ("plan", -1.0), ("plan", 1.5)]


def pickled(protocol=pickle.DEFAULT_PROTOCOL):
    return lambda model, path: path.write_bytes(pickle.dumps(model, protocol))


def dumped(compress=0):
    return lambda model, path: joblib.dump(model, path, compress=compress)


def native(model, path):
    getattr(model, "booster_", model).save_model(path)


def record(name, model, save, frame, cuts, specials, predict=None, probabilities=None, **facts):
    save(model, out / name)
    predict = predict or model.predict
    probabilities = probabilities or getattr(model, "predict_proba", None)
    rows = probes(frame, cuts, probabilities or predict, CUTS, PLAIN, specials)
    write_case(out / name, rows, predict(rows), probabilities and probabilities(rows), **facts)


def sklearn_case(name, model, frame, target, save, specials=(), named=True, **fit):
    model.fit(frame if named else frame.values, targets[target], **fit)
    inner = getattr(model, "best_estimator_", model)
    inner = inner[-1] if isinstance(inner, pipeline.Pipeline) else inner
    if hasattr(inner, "_predictors"):
        order = np.argsort(~inner.is_categorical_, kind="stable") if inner.is_categorical_ is not None else range(99)
        nodes = np.concatenate([each.nodes for stage in inner._predictors for each in stage])
        cuts = [(order[n["feature_idx"]], n["num_threshold"]) for n in nodes if not n["is_leaf"] | n["is_categorical"]]
        return record(name, model, save, frame, cuts, specials)
    trees = [each.tree_ for each in np.ravel(getattr(inner, "estimators_", [inner]))]
    cuts = [cut for each in trees for cut in zip(each.feature, each.threshold) if cut[0] >= 0]
    # A forest's importances give each tree the same say, so they are not shares of the total gain.
    facts = {} if hasattr(inner, "bootstrap") else {"importances": inner.feature_importances_.tolist()}
    root = {"rows": int(trees[0].n_node_samples[0]), "impurity": trees[0].impurity[0]}
    record(name, model, save, frame, cuts, specials, root=root, **facts)


one = {"max_depth": DEPTH + 1, "random_state": 0}
many = {"max_depth": DEPTH, "n_estimators": TREES, "random_state": 0}
hist = {"max_depth": DEPTH, "max_iter": TREES, "random_state": 0}
search = model_selection.GridSearchCV(
    pipeline.Pipeline([("nothing", "passthrough"), ("tree", tree.DecisionTreeClassifier(random_state=0))]),
    {"tree__max_depth": [1, DEPTH]},
    cv=2,
)
weights = 0.5 + np.arange(ROWS) % 3
sklearn_case("sklearn-tree.pkl", tree.DecisionTreeClassifier(**one), numbers, "yes-no", pickled(5), BLANKS)
sklearn_case("sklearn-gaps.joblib", tree.DecisionTreeClassifier(criterion="entropy", **one), gappy, "words", dumped(), BLANKS)
sklearn_case("sklearn-weights.pkl", tree.DecisionTreeClassifier(**one), numbers, "three", pickled(2), sample_weight=weights)
sklearn_case("sklearn-number.pkl", tree.DecisionTreeRegressor(**one), gappy, "number", pickled(4), BLANKS)
sklearn_case("sklearn-unnamed.pkl", tree.ExtraTreeRegressor(criterion="poisson", **one), numbers, "count", pickled(0), named=False)
sklearn_case("sklearn-forest.joblib", ensemble.RandomForestClassifier(**many), gappy, "words", dumped(3), BLANKS)
sklearn_case("sklearn-extra.joblib", ensemble.ExtraTreesRegressor(**many), numbers, "number", dumped(("gzip", 3)))
sklearn_case("sklearn-boosted-two.joblib", ensemble.GradientBoostingClassifier(**many), numbers, "yes-no", dumped(3))
sklearn_case("sklearn-boosted-three.joblib", ensemble.GradientBoostingClassifier(**many), numbers, "words", dumped(3))
sklearn_case("sklearn-exponential.joblib", ensemble.GradientBoostingClassifier(loss="exponential", **many), numbers, "two", dumped(3))
sklearn_case("sklearn-boosted-number.joblib", ensemble.GradientBoostingRegressor(loss="huber", **many), numbers, "number", dumped(3))
sklearn_case("sklearn-from-zero.joblib", ensemble.GradientBoostingRegressor(init="zero", **many), numbers, "number", dumped(3))
sklearn_case("sklearn-hist-two.joblib", ensemble.HistGradientBoostingClassifier(**hist), gappy_all, "yes-no", dumped(3), BLANKS + UNSEEN)
sklearn_case("sklearn-hist-three.joblib", ensemble.HistGradientBoostingClassifier(**hist), gappy, "words", dumped(3), BLANKS)
sklearn_case("sklearn-hist-counts.joblib", ensemble.HistGradientBoostingRegressor(loss="poisson", **hist), numbers, "count", dumped(3), BLANKS)
sklearn_case("sklearn-search.pkl", search, numbers, "two", pickled())


def xgboost_facts(booster, frame):
    nodes = [line for text in booster.get_dump() for line in text.splitlines() if "<" in line]
    names = booster.feature_names or [f"f{at}" for at in range(frame.shape[1])]
    tests = [line.split("[")[1].split("]")[0].split("<") for line in nodes]
    gains = booster.get_score(importance_type="total_gain")
    shares = np.array([gains.get(name, 0) for name in names])
    return [(names.index(name), float(np.float32(cut))) for name, cut in tests], (shares / shares.sum()).tolist()


def xgboost_case(name, kind, frame, target, save=native, specials=BLANKS, fit={}, **options):
    model = kind(**{**many, "n_jobs": 1, "enable_categorical": True, **options}).fit(frame, targets[target], **fit)
    cuts, shares = xgboost_facts(model.get_booster(), frame)
    record(name, model, save, frame, cuts, specials, **({} if fit else {"importances": shares}))


def booster_case(name, frame, target, specials=BLANKS, types=None, train={}, **options):
    data = lambda rows, label=None: xgboost.DMatrix(rows.values, label, feature_types=types, enable_categorical=True)
    options = {"max_depth": DEPTH, "nthread": 1, **options}
    booster = xgboost.train(options, data(frame, targets[target]), **{"num_boost_round": TREES, **train})
    record(name, booster, native, frame, xgboost_facts(booster, frame)[0], specials, lambda rows: booster.predict(data(rows)))


Classifier, Regressor = xgboost.XGBClassifier, xgboost.XGBRegressor
# Against the opposite target, the first round is the best.
stops = {"eval_set": [(gappy, -targets["number"])], "verbose": False}
xgboost_case("xgboost-two.json", Classifier, gappy_all, "two", specials=BLANKS + [("plan", np.nan)])
xgboost_case("xgboost-three.ubj", Classifier, gappy_all, "three", max_cat_to_onehot=9)
xgboost_case("xgboost-number.json", Regressor, numbers, "number", tree_method="exact", gamma=3000)
xgboost_case("xgboost-counts.ubj", Regressor, gappy, "count", objective="count:poisson")
xgboost_case("xgboost-tweedie.ubj", Regressor, gappy, "positive", objective="reg:tweedie")
xgboost_case("xgboost-share.ubj", Regressor, gappy, "share", objective="reg:logistic")
xgboost_case("xgboost-median.ubj", Regressor, gappy, "number", objective="reg:absoluteerror")
xgboost_case("xgboost-dart.json", Regressor, gappy, "number", booster="dart", rate_drop=0.5, one_drop=1)
xgboost_case("xgboost-vector.ubj", Classifier, gappy, "three", multi_strategy="multi_output_tree")
xgboost_case("xgboost-forest.ubj", xgboost.XGBRFClassifier, gappy, "three")
xgboost_case("xgboost-stopped.json", Regressor, gappy, "number", fit=stops, n_estimators=9, early_stopping_rounds=2)
xgboost_case("xgboost-wrapper.pkl", Classifier, gappy_all, "two", pickled())
xgboost_case("xgboost-marker.joblib", Regressor, gappy.fillna(-999), "number", dumped(3), [("age", -999.0)], missing=-999)
booster_case("xgboost-codes.json", coded, "number", BLANKS + ODD_CODES, ["q"] * 4 + ["c"])
booster_case("xgboost-raw.ubj", gappy, "two", objective="binary:logitraw")
booster_case("xgboost-hinge.ubj", gappy, "two", objective="binary:hinge")
watch = {"evals": [(xgboost.DMatrix(gappy.values, -targets["number"]), "test")], "verbose_eval": False}
booster_case("xgboost-overrun.ubj", gappy, "number", train={**watch, "num_boost_round": 9, "early_stopping_rounds": 2})


def lightgbm_case(name, kind, frame, target, save=native, specials=BLANKS, fit={}, **options):
    defaults = {**many, "n_jobs": 1, "verbose": -1, "min_data_per_group": 5, "min_child_samples": 5, "cat_smooth": 1}
    model = kind(**{**defaults, **options}).fit(frame, targets[target], **fit)
    cuts = []
    pending = [each["tree_structure"] for each in model.booster_.dump_model()["tree_info"]]
    while pending:
        node = pending.pop()
        pending += [node[side] for side in ("left_child", "right_child") if side in node]
        if node.get("decision_type") == "<=" and frame.dtypes.iloc[node["split_feature"]] == float:
            cuts.append((node["split_feature"], node["threshold"]))
    gains = model.booster_.feature_importance("gain")
    facts = {"importances": (gains / gains.sum()).tolist()} if gains.any() else {}
    record(name, model, save, frame, cuts, specials, **facts)


Classifier, Regressor = lightgbm.LGBMClassifier, lightgbm.LGBMRegressor
ZEROS = [("calls", value) for value in (0.0, 1e-36, -1e-36, -float(np.float32(1e-35)), 2e-35, -2e-35)]
ordered = gappy.assign(plan=gappy_all["plan"].cat.as_ordered()).drop(columns="calls")
stops = {"eval_set": stops["eval_set"], "callbacks": [lightgbm.early_stopping(2, verbose=False)]}
lightgbm_case("lightgbm-two.txt", Classifier, gappy_all, "two", specials=BLANKS + UNSEEN, sigmoid=0.7)
lightgbm_case("lightgbm-three.txt", Classifier, gappy, "three")
lightgbm_case("lightgbm-number.txt", Regressor, numbers, "number", specials=BLANKS + ZEROS, max_depth=5)
lightgbm_case("lightgbm-zeros.txt", Regressor, gappy, "number", specials=BLANKS + ZEROS, zero_as_missing=True, max_depth=5)
lightgbm_case("lightgbm-counts.txt", Regressor, gappy, "count", objective="poisson")
lightgbm_case("lightgbm-root.txt", Regressor, gappy, "number", reg_sqrt=True)
lightgbm_case("lightgbm-share.txt", Regressor, gappy, "share", objective="cross_entropy_lambda")
lightgbm_case("lightgbm-each.txt", Classifier, gappy, "three", objective="multiclassova")
lightgbm_case("lightgbm-forest.txt", Classifier, gappy, "two", boosting_type="rf", subsample=0.6, subsample_freq=1)
lightgbm_case("lightgbm-codes.txt", Regressor, coded, "number", specials=ODD_CODES, fit={"categorical_feature": [4]})
lightgbm_case("lightgbm-ordered.txt", Regressor, ordered, "number", specials=UNSEEN[:2], max_depth=5)
lightgbm_case("lightgbm-one-leaf.txt", Regressor, numbers, "number", min_child_samples=ROWS)
lightgbm_case("lightgbm-wrapper.joblib", Classifier, gappy_all, "words", dumped(3), UNSEEN, boosting_type="dart")
lightgbm_case("lightgbm-stopped.pkl", Regressor, gappy, "number", pickled(), fit=stops, n_estimators=9)

# As pandas reads a file with a space after each comma, and one category that is only a space.
padded = gappy_all.rename(columns=lambda name: name if name == "age" else f" {name}")
padded[" plan"] = padded[" plan"].cat.rename_categories(
    [" ", *(f" {level}" for level in padded[" plan"].cat.categories[1:])]
)
lightgbm_case("lightgbm-padded.txt", Regressor, padded, "number", specials=[(" plan", np.nan), (" plan", " ")], max_depth=5)

# Models that open only in part, or not at all.
y, tiny = targets["number"], {"max_depth": 2, "n_estimators": 1}
scaled = pipeline.make_pipeline(preprocessing.StandardScaler(), tree.DecisionTreeRegressor(max_depth=2))
for name, model, save in [
    ("scaled.pkl", scaled.set_output(transform="pandas").fit(numbers, y), pickled()),
    ("bundle.pkl", {"model": tree.DecisionTreeRegressor(max_depth=2).fit(numbers, y), "version": 3}, pickled()),
    ("linear.pkl", linear_model.LinearRegression().fit(numbers, y), pickled()),
    ("adaboost.pkl", ensemble.AdaBoostRegressor(n_estimators=1).fit(numbers, y), pickled()),
    ("unfitted.pkl", tree.DecisionTreeClassifier(), pickled()),
    ("two-targets.pkl", tree.DecisionTreeRegressor(max_depth=1).fit(numbers, np.c_[y, y]), pickled()),
    ("own-start.joblib", ensemble.GradientBoostingRegressor(init=linear_model.Ridge(), **tiny).fit(numbers, y), dumped(3)),
    ("xz.joblib", tree.DecisionTreeRegressor(max_depth=1).fit(numbers, y), dumped(("xz", 3))),
    ("gblinear.json", xgboost.XGBRegressor(booster="gblinear", n_estimators=1).fit(numbers, y), native),
    ("two-targets.json", xgboost.XGBRegressor(**tiny).fit(numbers, np.c_[y, y]), native),
    ("dump.json", xgboost.XGBRegressor(**tiny).fit(numbers, y), lambda m, path: m.get_booster().dump_model(path, dump_format="json")),
    ("linear-leaves.txt", Regressor(linear_tree=True, verbose=-1, max_depth=2, n_estimators=2).fit(numbers, y), native),
]:
    save(model, out / "other" / name)
