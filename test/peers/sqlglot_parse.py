"""Parses SQL in a named dialect, and lists the functions that sqlglot does not know for it."""
import json
import sys

import sqlglot


def check(sql, dialect):
    try:
        [query] = sqlglot.parse(sql.removeprefix("\ufeff"), read=dialect)
    except sqlglot.errors.SqlglotError as error:
        return {"error": str(error)[:500]}
    unknown = sorted({call.name.upper() for call in query.find_all(sqlglot.exp.Anonymous)})
    return {"columns": query.named_selects, "unknown": unknown}


request = json.loads(sys.stdin.buffer.read())
print(json.dumps([check(sql, request["dialect"]) for sql in request["queries"]]))
