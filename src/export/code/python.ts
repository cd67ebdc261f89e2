import type { PortableTree } from "../../model/saved/portable-tree";
import { LEAVES_KEY, TABLE_KEY, writeModule, type Language } from "./language";

const KEYWORDS =
  "and as assert async await break class continue def del elif else except finally for from global if import in is " +
  "lambda nonlocal not or pass raise return try while with yield";

const MODULES = {
  number: ["math", "re"],
  moment: ["datetime", "math", "re"],
  category: ["re", "unicodedata"],
  table: ["json"],
};

const SHARED = String.raw`def _text(row, name):
    """A cell as trimmed text, or None for None, NaN, NaT and pandas' NA."""
    value = row.get(name)
    if value is None or not isinstance(value, str) and str(value) in ("nan", "NaN", "NaT", "<NA>"):
        return None
    return re.sub("[\0\u200b]", "", str(value)).strip(
        " \t\n\v\f\r\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
        "\u2028\u2029\u202f\u205f\u3000\ufeff"
    )`;

const NUMBER = String.raw`def _number(row, name, markers=(), mark="."):
    text = _text(row, name)
    if text is None or not re.search(r"\d", text) or text.upper() == "#DIV/0!":
        return None
    value = row.get(name)
    if isinstance(value, str):
        if not re.fullmatch(r"[-+]?(\d+M?\d*|M\d+)([eE][-+]?\d+)?".replace("M", re.escape(mark)), text, re.ASCII):
            raise ValueError(f"{name}: pass {text!r} as a number, or None if it is missing")
        value = text.replace(mark, ".")
    number = float(value)
    return number if math.isfinite(number) and number not in markers else None`;

const MOMENT = String.raw`def _moment(row, name, markers=()):
    """Milliseconds since 1970 in UTC, or since midnight for a time of day."""
    text = _text(row, name)
    if text is None or not re.search(r"\d", text):
        return None
    match = re.fullmatch(
        r"(\d{4}-\d\d-\d\d)?[T ]?(?:(\d\d:\d\d)(?::(\d\d(?:\.\d+)?))? ?(Z|[-+]\d\d:\d\d)?)?", text, re.ASCII
    )
    if not match:
        raise ValueError(f"{name}: pass {text!r} as a date, a time or ISO 8601 text, or None if it is missing")
    day, clock, seconds, zone = match.groups()
    start = f"{day or '1970-01-01'}T{clock or '00:00'}{(zone or 'Z').replace('Z', '+00:00')}"
    moment = int(datetime.datetime.fromisoformat(start).timestamp()) * 1000
    moment += math.floor(float(seconds or 0) * 1000 + 0.5)
    return None if moment in markers else moment`;

const CATEGORY = String.raw`def _category(row, name, missing, fold_case=False, booleans=(), keep_case=()):
    text = _text(row, name)
    if text is None:
        return None
    value = row.get(name)
    if booleans and not isinstance(value, str) and text in ("False", "True"):
        text = booleans[text == "True"]
    elif isinstance(value, float) and value.is_integer():
        text = str(int(value))
    text = unicodedata.normalize("NFC", re.sub(r'\A="([^"]*)"\Z', r"\1", text.replace("\xa0", " ")))
    if text in missing:
        return None
    if text in keep_case:
        return " " + text  # The space sets it apart from every folded text.
    return text.lower().replace("\u03c2", "\u03c3") if fold_case else text`;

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
  read: (reader, name, settings) => `_${reader}(${["row", name, ...settings].join(", ")})`,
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
export function toPython(portable: PortableTree): string {
  return writeModule(portable, python);
}
