"""The day on which a page says that it was published."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from enum import IntEnum
from functools import cache

from turbohtml import Element

from webfoot.corpus.metadata.byline import Byline, phrases
from webfoot.corpus.metadata.linked_data import LinkedData
from webfoot.lang.dates import first_date, written_dates
from webfoot.page import Block

_SURE_TAG = re.compile(r"(?:og:)?(?:article:)?published(?:_time)?")
_PUBLISHED_TAG = re.compile(
    r"pub\w*.?(?:date|time)|citation_date|issued|created|first.?publi|sailthru.date|release.?date"
)
_VAGUE_TAGS = ("date", "dc.date", "dcterms.date")
_PUBLISHED_ELEMENTS = "[itemprop~=datePublished], [property$=datePublished], time[pubdate], .published"
_IN_ADDRESS = re.compile(
    r"/(\d{4})/(\d\d?)/(\d\d?)(?=/|$)|(?<=[/_-])(\d{4})-(\d\d)-(\d\d)(?!\d)|/(20\d\d)/?(\d\d)(\d\d)/"
)
_IN_SCRIPT = re.compile(
    r"""ubli(?:shed|sh|cation)(?:_?(?:[dD]ate|[aA]t|[tT]ime))?\\?["']\s?:\s?\\?["'](20\d\d-\d\d-\d\d)"""
)
_BEFORE_DATELINE = re.compile(r"(?:[\w. -]{2,30}, (?:\w{2,3} )?)?\(?")
_AFTER_DATELINE = re.compile(r"\)?\.?\s*[-–—:|/(„“«]")
_UNIX_ZERO = ("1970-01-01", "1969-12-31")
_UPDATE_NAMES = re.compile(r"^(?!.*(?:publi|entry-date)).*(?:updat|modif)", re.IGNORECASE)
_PUBLISHED_NAMES = re.compile(r"submitted|posted-on|(?:post|entry|article|publish\w*)[-_]+date", re.IGNORECASE)
_DATE_NAMES = re.compile(r"date|datum|time|publi|posted|byline|fecha", re.IGNORECASE)
_TIME_OF_DAY = re.compile(r"\W{1,3}\d\d?:\d\d")
_ANY_LABEL = re.compile(r"([^\W\d]+)\s?[:：]\s*$")
_DATE_WORD = re.compile(r"dat|fecha|дата|stand|on$|.*(?:日|时间|時間)", re.IGNORECASE)
_FIRST_YEAR = 1990
"""An earlier date beside a headline is that of the subject. In a tag it may be that of a scanned article."""
_DAY_FIRST_ENGLISH = ("en-gb", "en-ie", "en-au", "en-nz", "en-in")
_MOST_OTHER_WORDS = 12


class _Evidence(IntEnum):
    """Why a date in the text may be that of publication, from the weakest reason up."""

    UPDATE_CLASS = 0
    """No word calls it an update, though its class does, as in themes that show only one date."""
    ALONE = 1
    """It stands in no sentence."""
    MARKUP = 2
    WORD = 3


def published(byline: Byline, linked: LinkedData) -> date | None:
    """The date that the page declares, else the one that it shows. That of an update or a comment is none."""
    lang = byline.lang
    order = "day-first" if lang and (lang[:2] != "en" or lang in _DAY_FIRST_ENGLISH) else None
    statements = (
        (first_date(text[:200], order), text) for text in _declared(byline, linked) if not text.startswith(_UNIX_ZERO)
    )
    day, text = next((one for one in statements if one[0]), (None, ""))
    if day is None:
        return next(_shown(byline, order), None) or _last_resort(byline, linked, order)
    if text.endswith(("Z", "+00:00", "+0000")):
        # Universal time can be a day off the publisher's own calendar.
        local = next(_shown(byline, order), day)
        return local if abs((local - day).days) == 1 else day
    return day


def _declared(byline: Byline, linked: LinkedData) -> Iterator[str]:
    meta = byline.page.meta
    yield from (text for name, text in meta.items() if _SURE_TAG.fullmatch(name))
    yield from linked.texts("datePublished")
    yield from (text for name, text in meta.items() if _PUBLISHED_TAG.search(name) and name != "datecreated")
    yield from map(_stated, byline.marked(_PUBLISHED_ELEMENTS))


def _shown(byline: Byline, order: str | None) -> Iterator[date]:
    """The dates in the byline, then those in the address. The 10 of /2021/04/10-best-beaches is no day."""
    yield from _in_blocks(byline.opening, byline, order, _Evidence.ALONE)
    for match in _IN_ADDRESS.finditer(re.split("[?#]", byline.page.url or byline.page.meta.get("og:url", ""))[0]):
        yield from filter(None, [first_date("-".join(filter(None, match.groups())))])


def _last_resort(byline: Byline, linked: LinkedData, order: str | None) -> date | None:
    def dates() -> Iterator[date | None]:
        yield from _in_blocks(byline.closing, byline, order, _Evidence.MARKUP)
        vague = [byline.page.meta.get(name, "") for name in _VAGUE_TAGS] + linked.texts("dateCreated")
        yield from (first_date(text[:200], order) for text in vague if not text.startswith(_UNIX_ZERO))
        yield from _in_blocks(byline.opening, byline, order, _Evidence.UPDATE_CLASS)
        yield from (_dateline(block.text, order) for block in byline.lead)
        yield from _in_blocks(byline.further, byline, order, _Evidence.WORD)
        yield from _in_blocks(byline.closing[:2], byline, order, _Evidence.ALONE)
        yield _only([_stated(time) for time in byline.marked("time[datetime]") if _is_unlabelled(time)])
        scripts = byline.page.document.find_all("script") if byline.page.document else []
        yield _only(
            [
                day
                for script in scripts
                if script.attr("type") != "application/ld+json"
                for day in _IN_SCRIPT.findall(script.text)
            ]
        )

    return next(filter(None, dates()), None)


def _dateline(text: str, order: str | None) -> date | None:
    """The date with which a press release opens: "Oslo, 3 May 2021 – The port…"."""
    for start, end, day in written_dates(text[:60], order)[:1]:
        if (
            _BEFORE_DATELINE.fullmatch(text, 0, start)
            and _AFTER_DATELINE.match(text, end)
            and day
            and day.year >= _FIRST_YEAR
        ):
            return day
    return None


def _is_unlabelled(time: Element) -> bool:
    """Whether a `<time>` stands apart from the running text, and nothing calls it an update."""
    around = (time.parent or time).text[:1000].split()
    is_update = _UPDATE_NAMES.search(time.attr("class") or "") or any(
        label.lastgroup == "other" for label in _labels().finditer(" ".join(around))
    )
    return len(around) <= _MOST_OTHER_WORDS and not is_update and not time.closest("header:not(article *, main *), td")


def _only(texts: list[str]) -> date | None:
    """The date that the texts agree on. Several different dates are those of a list's items, and give none."""
    days = {first_date(text[:200]) for text in texts[:100]} - {None}
    return days.pop() if len(days) == 1 else None


def _stated(element: Element) -> str:
    return element.attr("datetime") or element.attr("content") or element.attr("title") or element.text.strip()


def _in_blocks(blocks: Iterable[Block], byline: Byline, order: str | None, least: _Evidence) -> Iterator[date]:
    for block in blocks:
        previous_end, found = 0, _written(block, order)
        for start, end, day in found:
            if start < previous_end:
                continue
            # The nearest label before a date counts. Chinese and Japanese may put it after.
            labels = list(_labels().finditer(block.text, previous_end, start))
            if not labels and len({one[2] for one in found}) == 1:
                labels = list(_labels().finditer(block.text, end, end + 12))
            previous_end = end
            node = next(run.node for run in block.runs if run.end > block.start + start)
            names = " ".join(
                f"{one.tag} {one.attr('class')} {one.attr('itemprop')}" for one in (node, node.parent) if one
            )
            evidence = _evidence(block, start, end, labels[-1].lastgroup if labels else None, names)
            if (
                day
                and day.year >= _FIRST_YEAR
                and evidence is not None
                and evidence >= least
                and byline.is_own(node.element, block.start)
            ):
                yield day


def _written(block: Block, order: str | None) -> list[tuple[int, int, date | None]]:
    """The start, end and meaning of the block's `<time>` elements and of the dates in its text."""
    nodes = {node: None for run in block.runs for node in (run.node, run.node.parent) if node and node.tag == "time"}
    if not nodes:
        return written_dates(block.text, order)
    times = [
        (max(node.start - block.start, 0), node.end - block.start, day)
        for node in nodes
        if (day := first_date(_stated(node.element)[:200], order))
    ]
    return sorted(times + written_dates(block.text, order), key=lambda one: one[0])


def _evidence(block: Block, start: int, end: int, label: str | None, names: str) -> _Evidence | None:
    """Why the date may be that of publication. None if a word calls it otherwise, or it is part of a sentence."""
    before, after = block.text[:start].rpartition("\n")[2], block.text[end:].partition("\n")[0]
    line, words = before + block.text[start:end] + after, len(f"{before} {after}".split())
    in_heading = block.kind == "heading" and not _TIME_OF_DAY.match(after)
    is_sentence = words > _MOST_OTHER_WORDS or (words > 2 and (in_heading or _ends_sentence(line)))
    other_label = (named := _ANY_LABEL.search(block.text, 0, start)) and not _DATE_WORD.match(named[1])
    if label == "other" or (other_label and not label):
        return None
    if (label or _PUBLISHED_NAMES.search(names)) and (
        not is_sentence or _labels().match(line) or _DATE_NAMES.search(names)
    ):
        return _Evidence.WORD
    if _UPDATE_NAMES.search(names):
        return _Evidence.UPDATE_CLASS
    if _DATE_NAMES.search(names) and not (is_sentence and "time" not in names and len(block.runs) == 1):
        return _Evidence.MARKUP
    return None if is_sentence else _Evidence.ALONE


def _ends_sentence(text: str) -> bool:
    """Whether it ends with a full stop, other than that of an abbreviation such as "3 p.m." or "2019 г."."""
    return text.endswith((".", "!", "?")) and not re.search(r"\b[^\W\d]\.$", text)


@cache
def _labels() -> re.Pattern[str]:
    return re.compile(f"(?P<published>{phrases('published')})|(?P<other>{phrases('other_date')})", re.IGNORECASE)
