"""The items of a page's JSON-LD that describe the page itself, and not its site, images, comments or reviews."""

import html
from itertools import islice
from typing import Any

from webfoot.page import Page

_MOST_ITEMS = 1000
_OTHER_THINGS = frozenset(
    {"WebSite", "Organization", "Person", "ImageObject", "Comment", "Answer", "BreadcrumbList", "SiteNavigationElement"}
)
_WORKS = ("Article", "Posting", "Recipe", "Report", "Question")
_EMBEDDED = ("VideoObject", "AudioObject", "Review")


class LinkedData:
    def __init__(self, page: Page) -> None:
        found = items(page)
        self._by_id = {item["@id"]: item for item in found if isinstance(item.get("@id"), str) and "name" in item}
        own = [item for item in found if type_of(item) not in _OTHER_THINGS]
        if any(type_of(item).endswith((*_WORKS, "Product")) for item in own):
            own = [item for item in own if type_of(item) not in _EMBEDDED]
        self._own = sorted(own, key=lambda item: not type_of(item).endswith(_WORKS))

    def texts(self, key: str) -> list[str]:
        """The values of a property, that of an article before that of the web page around it."""
        return [_plain(item[key]) for item in self._own if isinstance(item.get(key), str)]

    def names(self, key: str) -> list[str]:
        """The names of the people or organisations in a property, from the first item that has any."""
        for item in self._own:
            values = item[key] if isinstance(item.get(key), list) else [item.get(key)]
            if names := [_plain(name) for name in map(self._name, values) if isinstance(name, str) and name.strip()]:
                return names
        return []

    def _name(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return value.get("name") or self._by_id.get(str(value.get("@id")), {}).get("name")


def items(page: Page) -> list[dict[str, Any]]:
    """The outermost items of the page's JSON-LD, and their main entities."""
    pending, found = list(page.json_ld), []
    for item in islice(pending, _MOST_ITEMS):
        if isinstance(item, list):
            pending += item
        elif isinstance(item, dict):
            found.append(item)
            pending += [item[inner] for inner in ("@graph", "mainEntity") if inner in item]
    return found


def type_of(item: dict[str, Any]) -> str:
    name = item.get("@type")
    return str(name[0] if isinstance(name, list) and name else name).rpartition("/")[2]


def _plain(text: str) -> str:
    return " ".join(html.unescape(text[:1000]).split())
