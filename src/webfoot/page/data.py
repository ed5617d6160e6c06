"""The JSON that a page is or holds: a whole response, JSON-LD, and the data in scripts."""

import html
import json
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from turbohtml import Document

from webfoot.page.literals import STRING, read_literal, read_string

JSON, JSON_LD, SCRIPT = "json", "json-ld", "script"
MAX_DEPTH = 24
"""Values that lie deeper are not read."""
_MAX_LITERALS = 100  # Of one script. Code holds thousands of object literals, and data only a few.

# An assignment, as in `window.state = {` and `window["state"] = JSON.parse("`, or a call such as `push([`.
_LITERAL = re.compile(r"""(?<![\w$])([A-Za-z_$][\w$]*+)(?:["']\])?\s*+[=(]\s*+(JSON\.parse\(\s*+(?=["'])|(?=[{\[]))""")
_PATH_MARKS = str.maketrans(".[]", "___")  # In a key they would be taken for a part of the path.
_DECODER = json.JSONDecoder(parse_float=str, strict=False)


class Leaf(NamedTuple):
    """A text, number or truth value in JSON."""

    source: str
    keys: tuple[str, ...]
    """The keys that lead to it. Arrays are left out, so the values of one column have the same keys."""
    trail: tuple[str | int, ...]
    """The keys and the indexes that lead to it, which tell the objects that hold it."""
    text: str

    @property
    def origin(self) -> str:
        """Such as "json-ld Product.offers.price" or "script state.items.name"."""
        kind, _, name = self.source.partition(" ")
        return f"{kind} {'.'.join(filter(None, (name, *self.keys)))}"


def parse_json(text: str) -> Any:
    """A number with a fraction stays the text that was written, so 40.00 keeps its cents."""
    return _DECODER.decode(text)


def script_data(document: Document) -> list[tuple[str, Any]]:
    """The objects and arrays in a page's scripts, each named after its script's id or the variable that it is given to.

    No code is run.
    """
    found: list[tuple[str, Any]] = []
    for script in document.find_all("script"):
        kind = (script.attr("type") or "").lower()
        if "json" in kind and "ld+json" not in kind:
            with suppress(ValueError, RecursionError):
                name = (script.attr("id") or "data").translate(_PATH_MARKS)
                found.append((f"{SCRIPT} {name}", parse_json(script.text)))
        elif kind in ("", "module") or "script" in kind:
            found += ((f"{SCRIPT} {name}", value) for name, value in _literals(script.text))
    return [(source, value) for source, value in found if value and isinstance(value, dict | list)]


def _literals(code: str) -> Iterator[tuple[str, Any]]:
    end, is_balanced = 0, True
    for _ in range(_MAX_LITERALS):
        if not (match := _LITERAL.search(code, end)):
            return
        end = match.end()
        with suppress(ValueError, RecursionError):
            if match[2]:
                quoted = re.compile(STRING).match(code, end)
                yield match[1], quoted and parse_json(read_string(quoted[0]))
                continue
            try:
                value, end = _DECODER.raw_decode(code, end)
            except ValueError:
                if not is_balanced:  # Another try could again read to the script's end for nothing.
                    continue
                is_balanced = False
                value, end = read_literal(code, end)
                is_balanced = True
            yield match[1], value


def leaves(
    source: str, value: Any, only: Container[str] | None = None, at: tuple[str | int, ...] = ()
) -> Iterator[Leaf]:
    """The values that are not blank, in order; with `only`, those under no other keys. Their trails start with `at`.

    In JSON-LD the keys start with the item's type, and those that start with @ are left out. In an array of arrays, a
    place in the inner one counts as a key.

    >>> [(leaf.origin, leaf.text) for leaf in leaves("json", {"rows": [["Oslo", 12]], "tags": ["a", None]})]
    [('json rows.0', 'Oslo'), ('json rows.1', '12'), ('json tags', 'a')]
    """
    linked = source == JSON_LD

    def walk(data: Any, keys: tuple[str, ...], trail: tuple[str | int, ...]) -> Iterator[Leaf]:
        if len(trail) > MAX_DEPTH:
            return
        if isinstance(data, list):
            is_row = not linked and len(trail) > len(at) and isinstance(trail[-1], int)
            for number, item in enumerate(data):
                if is_row and not isinstance(item, dict):
                    yield from walk(item, (*keys, str(number)), (*trail, str(number)))
                else:
                    yield from walk(item, keys, (*trail, number))
        elif isinstance(data, dict):
            kind = data.get("@type") if linked and not keys else None
            kind = kind[0] if isinstance(kind, list) and kind else kind
            for key, item in data.items():
                if linked and key == "@graph":
                    yield from walk(item, (), (*trail, key))
                elif not (linked and key.startswith("@")):
                    name = key.translate(_PATH_MARKS)
                    if only is None or name in only:
                        yield from walk(
                            item, (*keys, *([str(kind).translate(_PATH_MARKS)] if kind else []), name), (*trail, name)
                        )
        elif data is not None:
            text = str(data).lower() if isinstance(data, bool) else str(data)
            if text := " ".join(html.unescape(text).split()) if linked else text.strip():
                yield Leaf(source, keys, trail, text if text.isascii() else text.encode(errors="replace").decode())

    return walk(value, (), at)
