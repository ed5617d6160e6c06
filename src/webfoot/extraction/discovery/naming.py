"""Names for columns, as a person would give them: from a label, else the markup, else what the values look like."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from itertools import islice

from webfoot.extraction.discovery.findings import ADDRESSES, Finding
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.prices import is_former
from webfoot.extraction.surroundings import lineage
from webfoot.extraction.text_types import type_of
from webfoot.page import Node

GENERIC_NAMES = frozenset({"text", "description", "number"})
"""What a column is called when only its values say anything about it."""
_WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
_FIELD_OF, _ICON_FIELDS, _LINK_FIELDS, _TAG_FIELDS, _TICKS = (
    {word: str(one).split("=")[0] for one in _WORDS[key].split() for word in one.split("=")}
    for key in ("fields", "icons", "links", "tags", "ticks")
)
_FORMS: dict[str, re.Pattern[str]] = {name: re.compile(pattern) for name, pattern in _WORDS["forms"].items()}
_AMBIGUOUS, _LAYOUT, _UTILITIES, _SECTIONS, _COMMANDS = (
    frozenset(_WORDS[key].split()) for key in ("ambiguous", "layout", "utilities", "sections", "commands")
)
_SCHEMA_NAMES: dict[str, str] = _WORDS["schema"]
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|#")
_OWNER = re.compile(r"(author|byline|brand|company|user|seller|shop|store|artist|category|team|venue)[-_]*name", re.I)
_SIGNS = str.maketrans(
    {"%": " percent ", "#": " number ", "№": " number ", "+": " plus ", "&": " and ", "'": "", "’": ""}
)
_COUNT = re.compile(r"\(?\d[\d.,]*[kKM]? ([^\W\d]{4,})\)?")
_DRUPAL_VIEWS = re.compile(r"\bviews-(?=field|row|label|col)")
_SHORT_FIGURE = re.compile(r"(?=.*\d).{1,30}", re.S)
_LOOKS = {
    "rating": re.compile(r"(?=.*\d).{1,30}|[★☆ ]+|\w+", re.I),
    "phone": re.compile(r"\D{0,12}(?:\d\D{0,3}){6,}.{0,12}"),
    "email": re.compile(r".*@.*"),
    "availability": re.compile(r".{1,60}"),
    **dict.fromkeys(("quantity", "reviews", "comments", "views", "votes", "zip", "discount", "weight"), _SHORT_FIGURE),
    "date": re.compile(r"(?=.*\d).{1,50}|\w+( \w+)?"),
    "website": re.compile(r"\S+\.\S+"),
    "tags": re.compile(r"(?:\S+ ?){1,4}"),
}
"""What the values of some fields must look like."""
_CLOSED_FORMS = ("job_type", "availability", "location")
_ICON_NAMES = ("aria-label", "alt", "class")
_COLOURS = frozenset({"danger", "red", "success", "green"})
"""Alone in a cell they tell a tick from a cross. Before a text, any icon may have them."""
_JUDGED = 8


def column_name(words: str) -> str:
    """In lower case with underscores.

    >>> column_name("Price (excl. tax)"), column_name("datePublished"), column_name("Win %"), column_name("Année")
    ('price_excl_tax', 'date_published', 'win_percent', 'année')
    """
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]|[A-Z]{2}\b)", " ", unicodedata.normalize("NFKC", words)).translate(
        _SIGNS
    )
    kept = "".join(sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in words.lower())
    return "_".join(kept.split()[:8])


def schema_name(label: str) -> str:
    """The plain name of a property of schema.org or OpenGraph."""
    name = column_name(label).removesuffix("_name")
    return _SCHEMA_NAMES.get(name) or re.sub(
        r"^(?:(?:recipe|nutrition|price_specification|job_location|location_address|address)_)+", "", name
    )


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


@lru_cache(maxsize=8192)
def field_word(markup: str) -> str | None:
    """The field that these classes and ids name, if it is one that many sites have.

    >>> [field_word(name) for name in ("card__title", "price_color", "font-weight bg-color", "title-metadata")]
    ['title', 'price', None, None]
    """
    names = re.split(r"[\s.#]+", _DRUPAL_VIEWS.sub("", markup.rpartition(">")[2]))
    # What follows "--" is mostly a variant's name, but Drupal names its fields so.
    for name in *(name.partition("--")[0] for name in names), *(name for name in names if "--name-" in name):
        words = _words(name.partition("___")[0])
        if not words or words[0] in _UTILITIES:
            continue
        for place in reversed(range(len(words))):
            is_whole = place == len(words) - 1 and (
                not place or words[0] in ("product", "item", "job", "event", "file")
            )
            if words[place] in _FIELD_OF and (words[place] not in _AMBIGUOUS or is_whole):
                return _FIELD_OF[words[place]]
            # What is after a field's word may only say how it looks, or be made up by a build tool.
            if words[place] not in _LAYOUT and words[place] not in _AMBIGUOUS and len(words[place]) > 4:
                break
    return None


def is_section_name(name: str) -> bool:
    """Whether a column's name is one that sites give to a field of running text.

    >>> is_section_name("product_description"), is_section_name("better_together")
    (True, False)
    """
    words = name.split("_")
    return len(words) < 4 and (words[-1] in _SECTIONS or (words[-1] in _FIELD_OF and len(words) < 3))


def is_command(text: str) -> bool:
    """
    >>> is_command("Quick view"), is_command("In stock")
    (True, False)
    """
    return text.partition(" ")[0].lower() in _COMMANDS


def closed_form(text: str) -> str:
    """The field that a text must be, since that has few values and it is one of them: "Part-time", "Sold out"."""
    return next((name for name in _CLOSED_FORMS if len(text) < 50 and _FORMS[name].fullmatch(text)), "")


def icon_word(classes: str) -> str:
    """The field that an icon stands for, if it is a usual one.

    >>> icon_word("fa fa-map-marker"), icon_word("bi bi-telephone-fill"), icon_word("fa fa-rocket")
    ('location', 'phone', '')
    """
    return next((_ICON_FIELDS[word] for word in _words(classes) if word in _ICON_FIELDS), "")


def picture_name(cell: Node) -> str:
    named = cell.element.select_one("[alt], [title]")
    return (named.attr("alt") or named.attr("title") or "") if named else ""


def tick_of(cell: Node) -> str:
    """ "yes" or "no" for a cell that shows only a tick or a cross, as an icon or a box that cannot be changed."""
    if cell.start < cell.end:
        return ""
    if state := box_state(cell, "input[type=checkbox][disabled]"):
        return state
    icon = cell.element.select_one("i, svg, span, img")
    said = _words(" ".join(icon.attr(name) or "" for name in _ICON_NAMES)) if icon else []
    return next(filter(None, map(_TICKS.get, said)), "")


def box_state(cell: Node, selector: str) -> str:
    """ "yes" or "no" for the first checkbox in a cell that matches the selector, if there is one."""
    if (box := cell.element.select_one(selector)) is None:
        return ""
    return "yes" if "checked" in box.attrs else "no"


def opening_tick(outline: Outline, start: int) -> str:
    """ "yes" or "no" for the text at this offset, if a tick or a cross opens its element."""
    for number in outline.between(start, start + 1):
        for node in islice(lineage(outline.runs[number].node), 3):
            if outline.between(node.start, node.end)[0] != number:
                break
            icon = outline.children[node.number][0]
            if isinstance(icon, Node) and not outline.between(icon.start, icon.end):
                inner = icon.element.select("i, svg, span, img")[:2]
                said = " ".join(one.attr(name) or "" for one in (*inner, icon.element) for name in _ICON_NAMES)
                return next((_TICKS[word] for word in _words(said) if word in _TICKS and word not in _COLOURS), "")
    return ""


def field_in_markup(values: Sequence[Finding]) -> str | None:
    """What most of the values' elements call them, by `itemprop` or by a field's word in a class."""
    names = Counter(_field_of(value) for value in values[:_JUDGED] if value.node)
    return names.most_common(1)[0][0] if names else None


def bears_out(name: str, values: Sequence[Finding]) -> bool:
    """Whether most values look like the field that a class calls them. The class may be that of a box or a label."""
    texts = [value.text for value in values[:40]]
    if name in ("price", "old_price"):
        return 2 * sum(len(text) < 60 and any(map(str.isdigit, text)) for text in texts) > len(texts)
    if name in ("author", "brand", "company", "publisher"):
        return common_type(texts) not in ("date", "price", "phone")
    return name not in _LOOKS or 2 * sum(bool(_LOOKS[name].fullmatch(text)) for text in texts) > len(texts)


def word_in_markup(values: Sequence[Finding]) -> str | None:
    """Any word of the values' classes that may be their name."""
    names = Counter(next(filter(None, map(_own_word, _holders(value)[:2])), None) for value in values[:_JUDGED])
    return names.most_common(1)[0][0]


def name_around(values: Sequence[Finding]) -> str | None:
    """What the values' tooltip or label for screen readers calls them, or their element, or where their links lead."""
    names = Counter(next(filter(None, map(_said_of, _holders(value)[:2])), None) for value in values[:_JUDGED])
    name, count = names.most_common(1)[0]
    return name if count > max(1, 0.7 * names.total()) else None


def _said_of(node: Node) -> str | None:
    said = node.attr("data-label") or node.attr("data-title") or node.attr("aria-label") or node.attr("title")
    if said and len(said.split()) < 3 and said.casefold() != node.element.text.strip().casefold():
        return column_name(said)
    folders = re.findall(r"[a-z]+(?=[/=])", node.attr("href").rpartition("//")[2].lower())
    return next(filter(None, map(_LINK_FIELDS.get, reversed(folders))), None) or _TAG_FIELDS.get(node.tag)


def _holders(value: Finding) -> list[Node]:
    """A value's element, and those around it that hold little else."""
    most = value.end - value.start + max(20, (value.end - value.start) // 2)
    nodes: list[Node] = []
    for node in islice(lineage(value.node), 4):
        if nodes and node.end - node.start > most and node.tag not in ("ul", "ol"):
            break
        nodes.append(node)
    return nodes


def _field_of(value: Finding) -> str | None:
    nodes = _holders(value)
    own, *outer = [name for node in nodes if (name := node.attr("itemprop")) not in ("", "url")] or [""]
    if own and any(node.attr("itemprop") for node in nodes[:2]):
        return schema_name(f"{outer[0]} name" if own == "name" and outer else own.split()[0])
    markups = [" ".join(map(node.attr, ("class", "id", "data-testid", "data-test"))) for node in nodes]
    fields = list(map(field_word, markups))
    field = next(filter(None, fields), None)
    if type_of(value.text) == "price" or (field == "price" and any(map(str.isdigit, value.text))):
        marked = any(is_former(markup) for markup, word in zip(markups, fields, strict=True) if word == "price")
        if marked or nodes[0].struck or ("price" in fields and is_former(markups[0], surely=True)):
            return "old_price"
        return field if field in ("discount", "shipping", "salary") else "discount" if "%" in value.text else "price"
    if field == "name" and (owner := _OWNER.search(" ".join(markups))):
        return _FIELD_OF.get(owner[1].lower(), str(owner[1]).lower())
    return field or ("date" if any(node.tag == "time" for node in nodes[:2]) else None)


def _own_word(node: Node) -> str | None:
    """The last word of a lone class, unless it is about layout or made up by a build tool."""
    names = node.attr("class").split()
    for name in names if len(names) < 3 else ():
        words = _words(_DRUPAL_VIEWS.sub("", name).partition("--")[0].rpartition("__")[2])
        meaningful = [word for word in words if word not in _LAYOUT]
        readable = all(len(word) > 2 and re.search("[aeiouy]", word) for word in words)
        if meaningful and readable and len(meaningful[-1]) > 2 and words[0] not in _UTILITIES:
            return meaningful[-1]
    return None


def common_type(texts: Sequence[str]) -> str:
    kind, count = Counter(map(type_of, texts[:40])).most_common(1)[0]
    return kind if count >= 0.7 * len(texts[:40]) else "text"


def name_from_values(values: Sequence[Finding]) -> str:
    """
    >>> [name_from_values([Finding(text)]) for text in ("1999", "12 comments", "3 days ago", "Oslo")]
    ['year', 'comments', 'date', 'text']
    """
    origin, texts = values[0].origin, [value.text for value in values[:40]]
    if origin in ADDRESSES:
        return "image" if origin != "href" else {"mailto": "email", "tel": "phone"}.get(texts[0].split(":")[0], "link")
    if origin.startswith("data-"):
        return column_name(origin[5:])
    if (kind := common_type(texts)) != "text":
        return "year" if all(re.fullmatch(r"(?:1[5-9]|20)\d\d", text) for text in texts) else kind
    for name, form in _FORMS.items():
        if 2 * sum(len(text) < 50 and bool(form.fullmatch(text)) for text in texts) > len(texts):
            return name
    unit, count = Counter(match[1].lower() if (match := _COUNT.fullmatch(text)) else "" for text in texts).most_common(
        1
    )[0]
    if unit and 2 * count > len(texts):
        return unit
    is_long = sum(map(len, texts)) > 60 * len(texts)
    return {"alt": "image_text", "class": "rating"}.get(origin, "description" if is_long else "text")


def distinct(names: Iterable[str]) -> list[str]:
    """Number the names that come again.

    >>> distinct(["price", "price", "title"])
    ['price', 'price_2', 'title']
    """
    result: dict[str, None] = {}
    for name in names:
        free, number = name, 1
        while free in result:
            number += 1
            free = f"{name}_{number}"
        result[free] = None
    return list(result)
