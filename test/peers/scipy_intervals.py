"""95% intervals for rates (Wilson) and means (Student), from SciPy."""

import json
import sys

from scipy import stats

request = json.load(sys.stdin)
rates = [stats.binomtest(hits, rows).proportion_ci(method="wilson") for hits, rows in request["rates"]]
means = [stats.ttest_1samp(values, 0).confidence_interval() for values in request["means"]]
json.dump({"rates": [list(ends) for ends in rates], "means": [list(ends) for ends in means]}, sys.stdout)
