"""JavaScript's object and array literals, read as data. Whatever would have to be run to give a value gives None.

chompjs does this job, but has no wheel for Linux on Arm. JSON5 parsers refuse a whole object for one variable in it.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

STRING = r"""'(?:[^'\\\n]|\\[\s\S])*+'|"(?:[^"\\\n]|\\[\s\S])*+"|`(?:[^`\\]|\\[\s\S])*+`"""
_TOKEN = re.compile(
    rf"""(?P<comment>//.*|/\*[\s\S]*?(?:\*/|\Z))|(?P<string>{STRING})|(?P<word>[-!]?[\w$.]++)|(?P<mark>\S)"""
)
_ESCAPE = re.compile(r'\\(?:x([0-9A-Fa-f]{2})|([\s\S]))|"')
_NUMBER = re.compile(r"-?\d*\.?\d+")
_TRUTH = {"true": True, "!0": True, "false": False, "!1": False}


def read_literal(code: str, start: int) -> tuple[Any, int]:
    """The literal that opens at `start`, and where it ends. As in `parse_json`, a fraction stays as it was written.

    >>> read_literal("x = {name: 'Oslo', low: -4.50, tags: [1, f(2, 3),], /* no */ wet: !0}; y = 1", 4)
    ({'name': 'Oslo', 'low': '-4.50', 'tags': [1, None], 'wet': True}, 69)

    Raises:
        ValueError: If it is never closed.
    """
    return _container(code[start], _TOKEN.finditer(code, start + 1))


def read_string(quoted: str) -> str:
    r"""The text of a string in any of the three kinds of quotes.

    >>> print(read_string(r"'l\'\xe9t\u00e9'"))
    l'été
    """

    def as_in_json(escape: re.Match[str]) -> str:
        if escape[1]:
            return f"\\u00{escape[1]}"
        sign = escape[2] or '"'
        return f"\\{sign}" if sign in '"\\bfnrtu' else sign.strip("\n")

    return str(json.loads(f'"{_ESCAPE.sub(as_in_json, quoted[1:-1])}"', strict=False))


def _container(opener: str, tokens: Iterator[re.Match[str]]) -> tuple[Any, int]:
    items: list[tuple[str | None, Any]] = []
    key: str | None = None
    parts: list[Any] = []  # Of the item so far. More than one make an expression.
    name = ""
    for token in tokens:
        text, kind = token[0], token.lastgroup
        if kind == "mark" and text in ",}])":
            if parts:
                items.append((key, parts[0] if len(parts) == 1 else None))
            key, parts = None, []
            if text != ",":
                if opener == "{":
                    return {key: value for key, value in items if key is not None}, token.end()
                return [value for _, value in items] if opener == "[" else None, token.end()
        elif text == ":" and opener == "{" and key is None and len(parts) == 1:
            key, parts = name, []
        elif kind == "mark":
            parts.append(_container(text, tokens)[0] if text in "{[(" else None)
        elif kind == "string":
            name = read_string(text)
            parts.append(None if text[0] == "`" and "${" in text else name)
        elif kind == "word":
            name = text
            parts.append((text if "." in text else int(text)) if _NUMBER.fullmatch(text) else _TRUTH.get(text))
    raise ValueError("the literal is never closed")
