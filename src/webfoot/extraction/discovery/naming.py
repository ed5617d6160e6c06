"""Names for columns, as a person would give them: from a label, else the markup, else what the values look like."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files

from webfoot.extraction.discovery.findings import ADDRESSES, Finding
from webfoot.extraction.discovery.wording import type_of
from webfoot.page import Node

FORMER = re.compile(
    r"(?<![a-z])(?:old|was|compare|rrp|msrp|strike\w*|before|previous|original|list|line-through)(?![a-z])", re.I
)
"""Marks the class of a price that no longer holds."""
GENERIC_NAMES = frozenset({"text", "description", "number"})
"""What a column is called when only its values say anything about it."""
_WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
_FIELD_OF: dict[str, str] = {
    word: group.split("=")[0] for group in _WORDS["fields"].split() for word in group.split("=")
}
_AMBIGUOUS, _LAYOUT = (frozenset(_WORDS[key].split()) for key in ("ambiguous", "layout"))
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|#")
_SCHEMA_NAMES = {
    "headline": "title",
    "recipe_ingredient": "ingredients",
    "recipe_instructions_text": "instructions",
    "recipe_instructions_item_list_element_text": "instructions",
    "aggregate_rating_rating_value": "rating",
    "rating_value": "rating",
    "aggregate_rating_review_count": "review_count",
    "aggregate_rating_rating_count": "rating_count",
    "price_currency": "currency",
    "price_amount": "price",
    "image_url": "image",
    "hiring_organization": "company",
    "published_time": "date_published",
}
_SIGNS = {"%": " percent ", "#": " number ", "№": " number ", "+": " plus ", "&": " and ", "'": "", "’": ""}


def column_name(words: str) -> str:
    """In lower case with underscores.

    >>> column_name("Price (excl. tax)"), column_name("datePublished"), column_name("Win %"), column_name("Année")
    ('price_excl_tax', 'date_published', 'win_percent', 'année')
    """
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", unicodedata.normalize("NFKC", words)).translate(
        str.maketrans(_SIGNS)
    )
    kept = "".join(sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in words.lower())
    return "_".join(kept.split()[:8])


def schema_name(label: str) -> str:
    """The plain name of a property of schema.org or OpenGraph."""
    name = column_name(label).removesuffix("_name")
    return _SCHEMA_NAMES.get(name) or re.sub(
        r"^(?:recipe|nutrition|(?:job_)?(?:location_)?address)_(?:address_)?", "", name
    )


@lru_cache(maxsize=8192)
def field_word(markup: str) -> str | None:
    """The field that the last of these classes and ids names, if it is one that many sites have.

    >>> field_word("card__title"), field_word("price_color"), field_word("font-weight bg-color")
    ('title', 'price', None)
    """
    for name in re.split(r"[\s.#]+", markup.rpartition(">")[2]):
        words = [word.lower() for word in _WORD.findall(name.partition("--")[0])]
        for place, word in reversed(list(enumerate(words))):
            plain = place == len(words) - 1 and (not place or words[0] in ("product", "item", "job", "event", "file"))
            if (
                word in _FIELD_OF
                and (word not in _AMBIGUOUS or plain)
                and words[0] not in ("text", "font", "has", "no", "is", "duration")
            ):
                return _FIELD_OF[word]
    return None


def name_from_markup(values: Sequence[Finding], generic: bool = True) -> str | None:
    """What most of the values' elements call them: by `itemprop`, a field's word in a class, or any word of a class."""
    names = Counter(_markup_name(value, generic) for value in values[:12] if value.node)
    return names.most_common(1)[0][0] if names else None


def _markup_name(value: Finding, generic: bool) -> str | None:
    nodes: list[Node] = []
    node, size = value.node, value.end - value.start
    while (
        node
        and len(nodes) < 4
        and (not nodes or node.end - node.start <= size + max(25, size // 2) or node.tag in ("ul", "ol"))
    ):
        nodes.append(node)
        node = node.parent
    if prop := next(filter(None, (node.attr("itemprop") for node in nodes[:2])), None):
        outer = next(filter(None, (node.attr("itemprop") for node in nodes[1:] if node.attr("itemprop") != prop)), "")
        if prop != "url":
            return schema_name(f"{outer} {prop}" if prop == "name" else prop.split()[0])
    markups = [
        " ".join(filter(None, map(node.attr, ("class", "id", "data-testid", "data-test", "data-label"))))
        for node in nodes
    ]
    fields = [field_word(markup) for markup in markups]
    field = next(filter(None, fields), None)
    if field == "price" or type_of(value.text) == "price":
        former = nodes[0].struck or any(
            FORMER.search(" ".join(_WORD.findall(markup)))
            for markup, word in zip(markups, fields, strict=True)
            if word == "price"
        )
        return "old_price" if former else field if field in ("discount", "shipping", "salary") else "price"
    if field == "name" and (
        owner := re.search(
            r"(?i)(author|brand|company|user|seller|shop|store|artist|category|team)[-_]*name", " ".join(markups)
        )
    ):
        return str(owner[1].lower())
    return field or (
        next(filter(None, (_own_word(node.attr("class")) for node in nodes[:2])), None) if generic else None
    )


def _own_word(classes: str) -> str | None:
    """The last word of a lone class, unless it is about layout or made up by a build tool."""
    names = classes.split()
    for name in names if len(names) < 3 else ():
        words = [word.lower() for word in _WORD.findall(name.partition("--")[0])]
        meaningful = [word for word in words if word not in _LAYOUT]
        if (
            meaningful
            and all(len(word) > 2 and re.search("[aeiouy]", word) for word in words)
            and len(meaningful[-1]) > 3
            and words[0] not in ("text", "font", "btn", "css")
        ):
            return meaningful[-1]
    return None


def common_type(texts: Sequence[str]) -> str:
    kind, count = Counter(map(type_of, texts[:40])).most_common(1)[0]
    return kind if count >= 0.7 * len(texts[:40]) else "text"


def name_from_values(values: Sequence[Finding]) -> str:
    origin, texts = values[0].origin, [value.text for value in values]
    if origin in ADDRESSES:
        scheme = texts[0].partition(":")[0]
        return "image" if origin != "href" else {"mailto": "email", "tel": "phone"}.get(scheme, "link")
    if origin.startswith("data-"):
        return column_name(origin[5:])
    if (kind := common_type(texts)) != "text":
        return "year" if all(re.fullmatch(r"(?:1[5-9]|20)\d\d", text) for text in texts) else kind
    return {"alt": "image_text", "class": "rating"}.get(origin) or (
        "description" if sum(map(len, texts)) > 70 * len(texts) else "text"
    )


def distinct(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Number the names that come again.

    >>> distinct(["price", "price", "title"], taken=["title"])
    ['price', 'price_2', 'title_2']
    """
    used, result = set(taken), []
    for name in names:
        free, number = name, 1
        while free in used:
            number += 1
            free = f"{name}_{number}"
        used.add(free)
        result.append(free)
    return result
