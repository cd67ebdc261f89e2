"""Has Spark save models in a folder, each with rows and Spark's predictions. Usage: write_spark_models.py FOLDER"""

import pathlib
import re
import sys

import numpy as np
from probes import NUMBERS, probes, table, write_case
from pyspark.ml import Pipeline, classification, regression
from pyspark.ml.evaluation import RegressionEvaluator
from pyspark.ml.feature import StandardScaler, VectorAssembler
from pyspark.ml.linalg import Vectors
from pyspark.ml.tuning import TrainValidationSplit
from pyspark.sql import SparkSession

out = pathlib.Path(sys.argv[1]).resolve()
spark = (
    SparkSession.builder.master("local[1]")
    .config("spark.ui.enabled", "false")
    # The jobs are so small that optimising them costs more than it saves.
    .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.sql.shuffle.partitions", "1")
    .getOrCreate()
)
frame, targets = table(400)
frame = frame[NUMBERS].assign(plan=frame["plan"].cat.codes.astype(float))
assembler = VectorAssembler(inputCols=list(frame), outputCol="features")


def training(target):
    rows = frame.assign(label=targets[target].astype(float), weight=1.0 + frame.index % 3)
    data = spark.createDataFrame(rows.values.tolist(), list(rows))
    return data.withMetadata("plan", {"ml_attr": {"type": "nominal", "num_vals": 5}})


def save(name, model):
    model.write().overwrite().save(str(out / name))
    for checksum in (out / name).rglob(".*.crc"):
        checksum.unlink()


def record(name, model):
    vectors = lambda rows: [Vectors.dense(row) for row in rows.values]
    found = re.findall(r"feature (\d+) <= (\S+)\)", model.toDebugString)
    has_classes = hasattr(model, "predictProbability")
    answer = (lambda v: model.predictProbability(v).toArray()) if has_classes else model.predict
    raw = lambda rows: np.array([answer(vector) for vector in vectors(rows.head(25))])
    specials = [("age", np.nan), ("plan", np.nan), ("plan", 9.0)]
    rows = probes(frame, [(int(column), float(cut)) for column, cut in found], raw, 3, 20, specials)
    write_case(
        out / name,
        rows,
        [model.predict(vector) for vector in vectors(rows)],
        [answer(vector) for vector in vectors(rows)] if has_classes else None,
        **({} if hasattr(model, "trees") else {"importances": model.featureImportances.toArray().tolist()}),
    )


for name, target, estimator in [
    ("spark-tree-classes", "three", classification.DecisionTreeClassifier(maxDepth=4, impurity="entropy")),
    ("spark-tree-number", "number", regression.DecisionTreeRegressor(maxDepth=4, weightCol="weight")),
    ("spark-forest-classes", "three", classification.RandomForestClassifier(maxDepth=3, numTrees=4, seed=1)),
    ("spark-forest-number", "number", regression.RandomForestRegressor(maxDepth=3, numTrees=4, seed=1)),
    ("spark-boosted-classes", "two", classification.GBTClassifier(maxDepth=3, maxIter=3, seed=1)),
    ("spark-boosted-number", "number", regression.GBTRegressor(maxDepth=3, maxIter=3, seed=1)),
]:
    model = estimator.fit(assembler.transform(training(target)))
    save(name, model)
    record(name, model)

pipeline = Pipeline(stages=[assembler, regression.DecisionTreeRegressor(maxDepth=3)])
search = TrainValidationSplit(estimator=pipeline, estimatorParamMaps=[{}], evaluator=RegressionEvaluator(), seed=1)
model = search.fit(training("number"))
save("spark-search", model)
record("spark-search", model.bestModel.stages[-1])

scaler = StandardScaler(inputCol="features", outputCol="scaled")
tree = regression.DecisionTreeRegressor(maxDepth=2, featuresCol="scaled")
save("other/spark-scaled", Pipeline(stages=[assembler, scaler, tree]).fit(training("number")))
save("other/spark-linear", regression.LinearRegression().fit(assembler.transform(training("number"))))
spark.stop()
