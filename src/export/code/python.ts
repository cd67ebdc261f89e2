import type { PortableTree } from "../../model/saved/portable-tree";
import type { CodeOptions } from "../inputs";
import { LEAVES_KEY, TABLE_KEY, writeModule, type Language } from "./language";

const KEYWORDS =
  "and as assert async await break class continue def del elif else except finally for from global if import in is " +
  "lambda nonlocal not or pass raise return try while with yield";

const MODULES = {
  number: ["decimal", "math", "re"],
  moment: ["datetime", "math", "re"],
  category: ["re", "unicodedata"],
  table: ["json"],
};

const SHARED = String.raw`def _cell(row, name):
    """A row's value for a column. Letter case is forgiven if only one key fits."""
    if name in row:
        return row[name]
    alike = [key for key in row.keys() if str(key).strip().lower() == name.lower()]
    return row[alike[0]] if len(alike) == 1 else None


def _text(value):
    """A value as trimmed text, or None for None, NaN, NaT and pandas' NA."""
    if value is None or not isinstance(value, str) and str(value) in ("nan", "NaN", "NaT", "<NA>"):
        return None
    return re.sub("[\0\u200b]", "", str(value)).strip(
        " \t\n\v\f\r\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
        "\u2028\u2029\u202f\u205f\u3000\ufeff"
    )`;

const NUMBER = String.raw`def _number(
    row, name, missing=(), markers=(), comma=False, takes_lone_group=False, thousands_below=0, binary=False,
    unit="", largest_fraction=0, shifts=(0, 0),
):
    value = _cell(row, name)
    text = _text(value)
    if text is None or text in missing or text.lower() in MISSING_WORDS:
        return None
    if binary and text.lower() in ("false", "no", "f", "n", "true", "yes", "t", "y"):
        return float(text.lower()[0] in "ty")
    has_unit = text.endswith(unit) or text.lstrip("+-").startswith(unit)
    bare = text.replace(unit, "", 1).strip() if has_unit else text
    digits = bare.translate(str.maketrans(".,", ",.")) if comma and isinstance(value, str) else bare
    pattern = r"[-+]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)([eE][-+]?\d+)?"
    if not re.fullmatch(pattern, digits, re.ASCII) or not takes_lone_group and re.fullmatch(r"[^.,]*,\d+", digits):
        raise ValueError(f"{name}: pass {text!r} as a number, or None if it is missing")
    number = float(digits.replace(",", "") if isinstance(value, str) else value)
    if not math.isfinite(number) or number in markers:
        return None
    if 1 < abs(number) < thousands_below and not number.is_integer():
        raise ValueError(f"{name}: {text} may be misread thousands, since the fit had whole numbers")
    if bare == text and 0 < abs(number) <= largest_fraction:
        raise ValueError(f"{name}: {text} may be a fraction; add the %, or export with --percent fraction or points")
    shift = shifts[bare != text]
    return float(decimal.Decimal(repr(number)).scaleb(shift)) if shift else number`;

const MOMENT = String.raw`def _moment(row, name, missing=(), markers=(), is_time=False):
    """Milliseconds since 1970 in UTC, or since midnight for a time of day."""
    text = _text(_cell(row, name))
    if text is None or text in missing or text.lower() in MISSING_WORDS:
        return None
    pattern = (
        r"(\d{4}-\d\d)(-\d\d)?"
        r"(?:[T ](\d\d:\d\d)(?::([0-5]\d(?:\.\d+)?))? ?(?:Z|UTC|([-+]\d\d)(?::?(\d\d))?)?)?"
    )
    try:
        month, day, clock, seconds, hours, minutes = re.fullmatch(
            pattern, "1970-01-01 " + text if is_time else text, re.ASCII
        ).groups()
        start = f"{month}{day or '-01'}T{clock or '00:00'}{hours or '+00'}:{minutes or '00'}"
        moment = int(datetime.datetime.fromisoformat(start).timestamp()) * 1000
    except (AttributeError, ValueError):
        raise ValueError(f"{name}: pass {text!r} as a date, a time or ISO 8601 text, or None if it is missing") from None
    moment += math.floor(float(seconds or 0) * 1000 + 0.5)
    return None if moment in markers else moment`;

const CATEGORY = String.raw`def _category(row, name, missing, spellings, exact=(), keeps_case=False, takes_numbers=False, refuses_nan=False):
    value = _cell(row, name)
    text = _text(value)
    if text is None:
        if refuses_nan and value is not None:
            raise ValueError(f"{name}: NaN may be a category such as NA or None; load with keep_default_na=False")
        return None
    text = unicodedata.normalize("NFC", re.sub(r'\A="([^"]*)"\Z', r"\1", text.replace("\xa0", " ")))
    if text in missing:
        return None
    is_digits = re.fullmatch(r"(?=.*\d)[-\d]*(\.[-\d]*)?", text, re.ASCII)
    is_boolean = not isinstance(value, str) and text in ("False", "True")
    if not (isinstance(value, str) or is_boolean or takes_numbers and is_digits):
        raise ValueError(f"{name}: pass {text} as text, spelt as it was in the file")
    if text in exact:
        return text
    if is_digits:  # 01002, 1002 and 1002.0 are one code.
        return spellings.get((text if "." in text else text + ".").strip("0"), text)
    return spellings.get(text if keeps_case and not is_boolean else text.lower().replace("\u03c2", "\u03c3"), text)`;

const WALK = `values = INPUTS
node = _NODES[0]
while isinstance(node, list):
    value = values[node[0]]
    if value is None:
        following = node[1]
    elif isinstance(node[3], dict):
        following = node[3].get(value, node[2])
    else:
        following = node[4] if value <= node[3] else node[2]
    node = _NODES[following]
return node`;

const PROBABILITIES = `def predict_probabilities(row) -> dict:
    return dict(zip(CLASSES, _LEAVES[predict_leaf(row)][1:]))`;

const python: Language = {
  comment: "#",
  indent: "    ",
  gap: "\n\n\n",
  reserved: `${KEYWORDS} row values value node following isinstance list dict`.split(" "),
  usage: ["predict(row) takes a dict or a pandas row. None, NaN or an absent key means missing."],
  types: {
    number: "a number",
    category: "text",
    date: "a date, or text such as 2024-03-15",
    datetime: "a datetime, or text such as 2024-03-15T10:20:30; UTC unless it has a zone",
    time: "a time, or text such as 10:20:30",
  },
  words: { or: "or", and: "and", false: "False", true: "True" },
  helpers: { shared: SHARED, number: NUMBER, moment: MOMENT, category: CATEGORY },
  imports: (parts) => [...new Set(parts.flatMap((part) => MODULES[part]))].sort().map((module) => `import ${module}`),
  read(reader, name, settings) {
    const named = settings.map(([key, value]) => `${key.replace(/[A-Z]/g, "_$&").toLowerCase()}=${value}`);
    return `_${reader}(${["row", name, ...named].join(", ")})`;
  },
  map: (pairs) => `{${pairs.map((pair) => pair.join(": ")).join(", ")}}`,
  loadedAsNaN: ["#N/A", "#NA", "<NA>", "N/A", "NA", "NULL", "NaN", "None", "n/a", "nan", "null"],
  constant: (name, value) => `${name} = ${value}`,
  variable: (name, value) => `${name} = ${value}`,
  isMissing: (x, is) => `${x} is ${is ? "" : "not "}None`,
  isAmong: (x, literals, is) =>
    literals.length === 1
      ? `${x} ${is ? "==" : "!="} ${literals[0]}`
      : `${x} ${is ? "" : "not "}in {${literals.join(", ")}}`,
  branch: (test) => [`if ${test}:`],
  give: (value) => `return ${value}`,
  functions: (body, returns, hasClasses) => [
    `def predict(row) -> ${returns === "string" ? "str" : "float"}:\n    return _LEAVES[predict_leaf(row)][0]`,
    hasClasses ? PROBABILITIES : "",
    ["def predict_leaf(row) -> int:", ...body].join("\n"),
  ],
  leaves: (classes, entries) => `${classes ? `CLASSES = ${classes}\n` : ""}# ${LEAVES_KEY}\n_LEAVES = ${entries}`,
  table: (nodes, inputs) => ({
    // JSON loads far faster than the same list compiles.
    definition: [
      ...TABLE_KEY.map((line) => `# ${line}`),
      `_NODES = json.loads(r'''[\n${nodes.join(",\n").replaceAll("'", "\\u0027")}\n]''')`,
      "for _node in _NODES:",
      "    if isinstance(_node, list) and isinstance(_node[3], list):",
      "        _node[3] = dict(_node[3])",
    ].join("\n"),
    body: WALK.replace("INPUTS", inputs).split("\n"),
  }),
};

/** A module for Python 3.8 or later, with a `predict(row)` that needs only the standard library. */
export function toPython(portable: PortableTree, options: CodeOptions = {}): string {
  return writeModule(portable, python, options);
}
