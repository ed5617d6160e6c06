"""The next request to an API that pages by a cursor, an offset or a number, and does not give the URL."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

# Names are compared in lower case, without "_", "-", "$" and brackets.
_OFFSETS = ("offset", "skip", "start", "from", "startindex", "startat", "pageoffset", "resultoffset")
_PAGES = ("page", "p", "pagenumber", "pagenum", "pageno", "currentpage", "pageindex")
_TOTALS = ("total", "totalcount", "totalresults", "totalitems", "numfound", "nbhits")
_LAST_PAGES = ("totalpages", "lastpage", "pages", "pagecount", "numpages", "nbpages")
_SIZES = ("perpage", "pagesize", "limit", "size")
_CURSOR = re.compile(r"next(?:page)?(?:cursor|token)|endcursor|after|cursor|continuationtoken|next")
_CURSOR_PARAMETER = re.compile(r"(?!access|api|auth)\w*(?:cursor|token|after)")


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def next_request(url: str, answer: Any, records: int, unprompted: bool = True) -> str | None:
    """The URL that asks for what follows `answer`, which held so many `records`. None at the end, or without a sign.

    `unprompted` counts on from the number in `url` even if the answer does not say that there is more.

    >>> next_request("http://shop.test/api?limit=2", {"items": [], "skip": 0, "total": 5}, 2)
    'http://shop.test/api?limit=2&skip=2'
    """
    parts = urlsplit(url)
    query = parse_qsl(parts.query, keep_blank_values=True)
    said = {_bare(key): (key, value) for key, value in reversed(list(_envelope(answer, 3)))}
    more = [value for name, (_, value) in said.items() if re.fullmatch("has(?:more|next(?:page)?)|more", name)]
    following = [value for name, (_, value) in said.items() if re.fullmatch("next(?:page|url|cursor|offset)?", name)]
    if not records or any(value is False for value in more) or any(value in (None, "") for value in following):
        return None
    counts = unprompted or any(more) or any(following) or not said.keys().isdisjoint(_TOTALS + _LAST_PAGES)
    if not (step := _by_cursor(dict(query), said) or (counts and _by_number(dict(query), said, records))):
        return None
    kept = [(name, step[1] if name == step[0] else value) for name, value in query]
    return parts._replace(query=urlencode(kept + [step] * (step[0] not in dict(query)), safe="[]$,:")).geturl()


def _by_cursor(query: dict[str, str], said: dict[str, tuple[str, Any]]) -> tuple[str, str] | None:
    for name, (key, value) in said.items():
        value = str(value) if type(value) in (str, int) else ""
        # Under a plain `next`, a number is more likely a page's. Some APIs end with the cursor 0 or -1.
        is_token = value not in ("", "0", "-1") and (not value.isdecimal() or name.endswith(("cursor", "token")))
        if is_token and _CURSOR.fullmatch(name) and value not in _cursors_in(query):
            asked = next((one for one in query if _CURSOR_PARAMETER.fullmatch(_bare(one))), None)
            derived = re.sub(r"^next_?(.)", lambda match: match[1].lower(), key)
            return asked or {"endcursor": "after", "next": "cursor"}.get(name, derived), value
    return None


def _cursors_in(query: dict[str, str]) -> list[str]:
    """The values that may be a cursor. A number is one only under such a name: `limit=20` is none."""
    return [value for name, value in query.items() if not value.isdecimal() or _CURSOR_PARAMETER.fullmatch(_bare(name))]


def _by_number(query: dict[str, str], said: dict[str, tuple[str, Any]], records: int) -> tuple[str, str] | None:
    told = {name: (key, int(value)) for name, (key, value) in said.items() if re.fullmatch(r"\d{1,15}", str(value))}
    asked = {_bare(key): (key, int(value)) for key, value in query.items() if re.fullmatch(r"\d{1,15}", value)}
    total, last, size = (
        next((told[n][1] for n in names if n in told), None) for names in (_TOTALS, _LAST_PAGES, _SIZES)
    )
    for known in asked, told:
        if offset := next((known[name] for name in _OFFSETS if name in known), None):
            return None if total is not None and offset[1] + records >= total else (offset[0], str(offset[1] + records))
        if page := next((known[name] for name in _PAGES if name in known), None):
            if (last is not None and page[1] >= last) or (total is not None and size and page[1] * size >= total):
                return None
            return page[0] if known is asked else "page", str(page[1] + 1)
    if name := next((name for name in ("page", "offset") if f"next{name}" in told), None):
        return name, str(told[f"next{name}"][1])
    # A first request may leave out the offset. That it has a limit, and the answer more, tells that there is one.
    limited = "limit" in asked or "limit" in told
    return ("offset", str(records)) if limited and (total or told.get("count", ("", 0))[1]) > records else None


def _envelope(data: Any, depth: int) -> Iterator[tuple[str, Any]]:
    """The values around an answer's records."""
    if isinstance(data, list) and len(data) == 2 and isinstance(data[1], list):
        data = data[0]
    for key, value in data.items() if isinstance(data, dict) and depth else ():
        if isinstance(value, dict):
            yield from _envelope(value, depth - 1)
        elif not isinstance(value, list):
            yield key, value
