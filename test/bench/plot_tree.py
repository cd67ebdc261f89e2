"""What a Python user runs to see a tree of a small table."""

import io
import json
import sys

import matplotlib

matplotlib.use("Agg")
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.tree import DecisionTreeClassifier, plot_tree

request = json.load(sys.stdin)
table = pd.read_csv(request["path"], na_values=" ").drop(columns=request["identifier"])
y = table.pop(request["target"])
x = pd.get_dummies(table)
plt.figure(figsize=(14, 9))
plot_tree(DecisionTreeClassifier(max_depth=4).fit(x, y), feature_names=list(x), filled=True)
picture = io.BytesIO()
plt.savefig(picture)
print(picture.tell())
