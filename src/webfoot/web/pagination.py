"""The next page of an API's answer, when the answer gives its URL or says that there is more."""

import json
import re
from typing import Any

from webfoot.web import urls
from webfoot.web.api_paging import next_request
from webfoot.web.http import Response

_LINK = re.compile(r'<([^<>]*)>((?:[^<"]|"[^"]*")*)')
_NEXT_RELATION = re.compile(r""";\s*rel\s*=\s*(?:"(?:[^"]*\s)?next(?:\s[^"]*)?"|'?next(?![\w-]))""", re.I)
_NEXT_KEY = re.compile(r"(?:@?\w+[.:])?_*next(?:[_-]?(?:page|records))?(?:[_-]?(?:url|uri|link|href))?", re.I)
_URL = re.compile(r"https?://|\.{0,2}/[\w.-]+(?:[/?]|$)|[\w/.-]*\?\S+=")
_DEPTH = 3


def next_page(url: str, response: Response) -> str | None:
    """The address in a `Link: <...>; rel=next` field (RFC 8288), or under a key such as `next` in a JSON body.
    Failing that, the request for the cursor that the body gives, or for the rest of the records that it counts.

    A JSON answer that holds nothing but empty lists has no next page, whatever it says: some APIs count on for ever.

    >>> head = b"HTTP/1.1 200 OK\\nContent-Type: application/json\\n"
    >>> answer = Response.from_head(head)
    >>> answer.body = b'{"items": [1], "links": {"next": "?page=2"}}'
    >>> next_page("http://example.org/api", answer)
    'http://example.org/api?page=2'
    """
    data = None
    if "json" in (response.media_type or ""):
        try:
            data = json.loads(response.body)
        except (ValueError, RecursionError):
            data = None
    link_field = ", ".join(value for name, value in response.fields if name.lower() == "link")
    if (announced := next_address(url, link_field, data)) or pages_by_header(link_field):
        return announced
    return next_request(url, data, max(map(len, _lists(data, _DEPTH)), default=0), unprompted=False)


def pages_by_header(link_field: str) -> bool:
    """Whether an API names its pages in the `Link` field. Then it has ended when that names no next one."""
    return bool(re.search(r"rel=.?(?:first|prev|last)", link_field))


def next_address(url: str, link_field: str, data: Any) -> str | None:
    """The next page's address as an answer gives it. `data` is its parsed JSON, if it has any."""
    if (lists := _lists(data, _DEPTH)) and not any(lists):
        return None
    linked = (target for target, parameters in _LINK.findall(link_field) if _NEXT_RELATION.search(parameters))
    reference = next(linked, None) or _next_in(data, _DEPTH)
    return urls.address(reference, url) if reference else None


def _lists(data: Any, depth: int) -> list[list[Any]]:
    if isinstance(data, dict) and depth:
        return [one for key, value in data.items() if "links" not in key for one in _lists(value, depth - 1)]
    return [data] if isinstance(data, list) else []


def _next_in(data: Any, depth: int) -> str | None:
    """Look in nested objects, but not in the items of a list: an item's `next` is another item."""
    if not isinstance(data, dict) or not depth:
        return None
    for key, value in data.items():
        if key in ("links", "link") and isinstance(value, list):
            named = (link for link in value if isinstance(link, dict) and link.get("rel") == "next")
            key, value = "next", next(named, None)
        if _NEXT_KEY.fullmatch(key):
            value = value.get("href") or value.get("url") if isinstance(value, dict) else value
            if isinstance(value, str) and _URL.match(value):
                return value
    return next(filter(None, (_next_in(value, depth - 1) for value in data.values())), None)
