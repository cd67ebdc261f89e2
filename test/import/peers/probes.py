"""The table that test models are fitted to, and rows that sit on their thresholds."""

import csv
import json
import math
import pathlib

import numpy as np
import pandas as pd

NUMBERS = ["age", "monthly fee", "calls", "score"]


def table(rows):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "age": random.integers(18, 80, rows).astype(float),
            "monthly fee": random.uniform(10, 120, rows).round(2),
            "calls": random.integers(-2, 4, rows).astype(float),
            "score": random.normal(size=rows),
            "plan": pd.Categorical(random.choice(["basic", "plus", "pro", "été", "x, y"], rows)),
            "shop": pd.Categorical(random.choice([10, 20, 35, 40], rows)),
        }
    )
    signal = (
        (frame["age"] - 50) / 20
        + (frame["monthly fee"] > 70)
        - (frame["calls"] == 0)
        + frame["score"]
        + 2 * frame["plan"].isin(["plus", "été"])
        - 2 * (frame["shop"] == 35)
        + random.normal(size=rows) / 2
    ).to_numpy(dtype=float)
    targets = {
        "number": signal * 10,
        "count": random.poisson(np.exp(signal / 3)),
        "positive": np.exp(signal / 3),
        "share": 1 / (1 + np.exp(-signal)),
        "two": (signal > 1).astype(int),
        "three": np.digitize(signal, [-0.3, 1.3]),
    }
    targets["yes-no"] = np.array(["no", "yes"])[targets["two"]]
    targets["words"] = np.array(["low", "middle", "high"], dtype=object)[targets["three"]]
    return frame, targets


def with_gaps(frame, target):
    """Blanks some cells. In one column, being blank says much about the target."""
    random = np.random.default_rng(1)
    frame = frame.copy()
    for name in frame:
        frame[name] = frame[name].mask(random.random(len(frame)) < 0.08)
    high = pd.Series(target).rank().to_numpy() > 0.6 * len(frame)
    frame["monthly fee"] = frame["monthly fee"].fillna(50).mask(high & (random.random(len(frame)) < 0.6))
    return frame


def beside(threshold):
    """The threshold, the 32-bit floats around it, the points halfway between those, and the 64-bit floats beside each."""
    single = np.float32(threshold)
    below, above = (float(np.nextafter(single, np.float32(way))) for way in (-np.inf, np.inf))
    points = {threshold, (below + float(single)) / 2, (above + float(single)) / 2}
    near = {math.nextafter(point, way) for point in points for way in (-math.inf, math.inf)}
    return sorted({below, float(single), above, *points, *near})


def probes(frame, cuts, raw, most_cuts, plain_rows, specials):
    """Rows of the table, rows with a special value, and for each cut a row whose answer depends on it."""
    parts = [frame.head(plain_rows)]

    def varied(rows, name, value):
        rows = rows.copy()
        if isinstance(frame[name].dtype, pd.CategoricalDtype):
            levels = frame[name].cat.categories
            known = pd.isna(value) or value in levels
            rows[name] = pd.Categorical([value] * len(rows), categories=levels if known else [*levels, value])
        else:
            rows[name] = value
        return rows

    for name, value in specials:
        parts.append(varied(frame.tail(max(2, plain_rows // 8)), name, value))
    cuts = sorted({(column, float(cut)) for column, cut in cuts if abs(cut) < 1e30})
    for column, cut in cuts[:: max(1, -(-len(cuts) // most_cuts))]:
        name, values = frame.columns[column], beside(cut)
        low, high = (raw(varied(frame.head(200), name, value)) for value in (values[0], values[-1]))
        row = int(np.argmax(np.abs(low - high).reshape(len(low), -1).sum(axis=1)))
        parts.extend(varied(frame.iloc[[row]], name, value) for value in values)
    rows = pd.concat(parts, ignore_index=True)
    for name in frame.select_dtypes("category"):
        levels = list(frame[name].cat.categories)
        rows[name] = pd.Categorical(rows[name], levels + [x for x in rows[name].dropna().unique() if x not in levels])
    return rows


def write_case(path, rows, predictions, probabilities=None, **facts):
    """Writes the rows as CSV beside the model, and the library's answers as JSON."""
    path = pathlib.Path(path)
    with open(f"{path}.csv", "w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(rows.columns)
        writer.writerows(["" if pd.isna(cell) else cell for cell in row] for row in rows.astype(object).values)
    answers = {"predictions": np.asarray(predictions).tolist(), **facts}
    if probabilities is not None:
        answers["probabilities"] = np.asarray(probabilities).tolist()
    pathlib.Path(f"{path}.expected").write_text(json.dumps(answers, separators=(",", ":")) + "\n")
