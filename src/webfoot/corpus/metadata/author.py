"""Who wrote a page."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import takewhile

from webfoot.corpus.inline import shown_text
from webfoot.corpus.metadata.byline import LONGEST, Byline, phrases
from webfoot.corpus.metadata.linked_data import LinkedData
from webfoot.corpus.metadata.title import key, site_names
from webfoot.lang.dates import written_dates
from webfoot.lang.facts import in_every_language
from webfoot.page import Block, Node

NAME_SEPARATOR = "; "

_TAGS = ("author", "article:author", "dc.creator", "dcterms.creator", "parsely-author", "sailthru.author", "byl")
_MARKED = "[itemprop~=author], [rel~=author]"
_AUTHOR_CLASS = re.compile(r"author|autor(?!e[fp])|auteur|byline|writer|signature")
_BESIDE_NAME = re.compile(r"follow|button|btn|date|time|role|job|position|bio|desc|label|social|location")
_NO_NAME = re.compile(
    r"https?:|www\.|@|[{}<>=]|^\d|^(?:admin\w*|unknown|user|super user|webmaster|null)$", re.IGNORECASE
)
_END_OF_NAMES = re.compile(r"\s[-–—/]\s|[|•·(\[\n©»]|\s\d|:\s")
_PARTICLES = frozenset("van von der den de del della di da du dos das la le el al bin ben ter ten zu af y".split())  # noqa: SIM905
_MOST_WORDS = 6
_MOST_AUTHORS = 50


def author(byline: Byline, linked: LinkedData) -> str | None:
    """The names in the most trusted place that has any. The site's own name counts only if no other is given."""
    sites, lang, fallback = site_names(byline.page), _known(byline.lang[:2]), None
    for texts in _statements(byline, linked, lang):
        names = list(dict.fromkeys(name for text in texts[:_MOST_AUTHORS] for name in _names(text, lang)))
        if own := [name for name in names if key(name) not in sites]:
            return NAME_SEPARATOR.join(own)
        fallback = fallback or NAME_SEPARATOR.join(names)
    return fallback or None


def _statements(byline: Byline, linked: LinkedData, lang: str | None) -> Iterator[list[str]]:
    """The texts that may name authors: a list for each place, the most trusted first."""
    page = byline.page
    if page.whole and "author" in page.meta:
        yield page.meta["author"].split(";")
    if "citation_author" in page.meta and page.document:
        listed = [tag.attr("content") or "" for tag in page.document.select("meta[name=citation_author i]")]
        yield [" ".join(reversed(name.split(", ", 1))) for name in listed]
    declared = linked.names("author")
    if all(" " in name for name in declared):  # One word may be a login, which the byline spells out.
        yield declared
    yield from _in_blocks(byline.opening, byline, lang)
    yield declared
    for element in byline.marked(_MARKED):
        named = element.select_one("[itemprop~=name]") or element
        yield [named.attr("content") or " ".join(named.text[:1000].split())]
    yield from _in_blocks(byline.closing, byline, lang)
    yield from ([page.meta[name]] for name in _TAGS if name in page.meta)
    if _introduction(lang).search(page.meta.get("twitter:label1", "") + " "):
        yield [page.meta.get("twitter:data1", "")]


def _in_blocks(blocks: Iterable[Block], byline: Byline, lang: str | None) -> Iterator[list[str]]:
    """The capitalised words after "By", and the text of elements whose class says author."""
    for block in blocks:
        after, marked = _introduced(shown_text(block), lang), _marked(block)
        if (after or marked) and block.node and byline.is_own(block.node.element, block.start):
            yield [after]
            yield marked


def _marked(block: Block) -> list[str]:
    """The text of the innermost elements of a block whose class says author, less the buttons and dates in them."""
    texts: dict[Node, str] = {}
    for run in block.runs[:12]:
        node: Node | None = run.node
        while node and node.start >= block.start - 2 and node.end <= block.end:
            attr = node.element.attr
            is_beside, is_author = _parts(node.tag, attr("class"), attr("rel") or attr("itemprop"))
            if is_beside and node is not block.node:
                break
            if is_author:
                texts[node] = f"{texts.get(node, '')} {block.text[run.start - block.start : run.end - block.start]}"
                break
            node = node.parent
    deepest = max((node.depth for node in texts), default=0)
    return [text.strip() for node, text in texts.items() if node.depth == deepest]


@lru_cache(1 << 12)
def _parts(*names: str | None) -> tuple[bool, bool]:
    """Whether an element with these names stands beside an author's name, and whether it holds one."""
    text = " ".join(filter(None, names)).lower()
    return bool(_BESIDE_NAME.search(text)), bool(_AUTHOR_CLASS.search(text))


def _introduced(text: str, lang: str | None) -> str:
    """The names after a word such as "By" that opens the line, or follows only a date, a sign or "Posted"."""
    for match in _introduction(lang).finditer(text):
        before = text[: match.start()].rstrip()
        if before.count(" ") > 2 * _MOST_WORDS or before.count("(") > before.count(")"):
            break
        if before[-1:].isalpha() and not _dating().search(before) and not written_dates(before, "day-first"):
            continue
        clauses = _END_OF_NAMES.split(text[match.end() :], maxsplit=1)[0].split(", ")
        rest = ", ".join([clauses[0], *takewhile(lambda clause: not _dating().match(clause), clauses[1:])]).split()
        words = []
        for word in rest:
            if word.islower() and word not in _PARTICLES and not _conjunction(lang).fullmatch(f" {word} "):
                break
            words.append(word)
        is_sentence = len(rest) - len(words) > 2 or (text.endswith((".", "?", "!")) and len(rest) > len(words))
        if words and not is_sentence and (len(words) > 1 or before or len(rest) == 1):
            return " ".join(words)
        if len(rest) == 1 and (before or ":" in match[0]):
            return rest[0]
    return ""


def _names(text: str, lang: str | None) -> Iterator[str]:
    """The names in a statement such as "By Ann Lee and Bo Chan | 3 May"."""
    if not text or len(text) > 2 * LONGEST:
        return
    opening = _introduction(lang).search(text)
    if opening and (not opening.start() or _dating().match(text) or text[0].isdigit()):
        text = text[opening.end() :]
    elif label := re.match(r"[^\d:]{3,25}:\s", text):
        text = text[label.end() :]
    if dates := written_dates(text, "day-first"):
        text = text[: dates[0][0]]
    for number, part in enumerate(_conjunction(lang).split(_END_OF_NAMES.split(text.strip(), maxsplit=1)[0])):
        words = part.strip(" ,:-–—|/").split()
        while len(words) > 1 and ((words[-1].islower() and words[0][0].isupper()) or words[-1].lower() in _weekdays()):
            words.pop()
        name = " ".join(words)
        is_label = _introduction(lang).fullmatch(f"{name} ") or _dating().match(name) or name.lower() in _weekdays()
        is_role = number and _roles().search(name)
        if len(words) <= _MOST_WORDS and len(key(name)) > 1 and not (is_label or is_role) and not _NO_NAME.search(name):
            yield name


def _known(lang: str) -> str | None:
    """The language whose byline phrases count, or None for all. Templates declare English by default: it tells none."""
    return lang if lang != "en" and lang in in_every_language("byline") else None


@cache
def _weekdays() -> frozenset[str]:
    return frozenset(name for week in in_every_language("weekdays").values() for day in week for name in day.split())


@cache
def _introduction(lang: str | None) -> re.Pattern[str]:
    return re.compile(rf"{phrases('author', lang)}(?:\s*[:：]\s*|\s+)", re.IGNORECASE)


@cache
def _conjunction(lang: str | None) -> re.Pattern[str]:
    return re.compile(rf"\s*[,;&、]\s*|\s(?:And|AND|UND|ET|{phrases('and', lang)})\s")


@cache
def _roles() -> re.Pattern[str]:
    return re.compile(phrases("role"), re.IGNORECASE)


@cache
def _dating() -> re.Pattern[str]:
    return re.compile(f"{phrases('published')}|{phrases('other_date')}", re.IGNORECASE)
