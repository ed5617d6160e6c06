"""The language of each paragraph, for pages that mix several: half-translated manuals, quotations, abstracts."""

import re
from collections import UserList
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, islice
from operator import itemgetter
from typing import Any, TypeVar

from webfoot.lang.general import markers
from webfoot.lang.identify import UNKNOWN, is_mostly_names, log_odds

T = TypeVar("T")

SEPARATOR = "\n\n"
"""What stands between the paragraphs of a text."""

_SAMPLE, _CLASSIFIED = 240, 160
"""The characters of a paragraph whose common words are counted, and the fewer that the slower classifier reads."""
_GLANCE, _ENOUGH_AT_A_GLANCE = 80, 3
"""A paragraph is in the main language if so few characters hold so many of its common words, and none of another."""
_NOT_WORDS = re.compile(r"(?<!\S)\S*?(?:[/@_=\\\d]|\w\.\w)\S*")
_FEWEST_BYTES = 40
# Leads in log odds: enough between two languages that the page is known to hold; enough to bring in a new one whose
# common words are there; and enough without them.
_SLIGHT, _CLEAR, _OVERWHELMING = 4, 15, 80
_PLAIN_SHARE = 0.15


class ParagraphLanguages(UserList[str]):
    """The list of `paragraph_languages`, worked out when it is first read. Much work on text never asks."""

    def __init__(self, text: str, kinds: Sequence[str], main: str) -> None:
        self._given = text, kinds, main

    @cached_property
    def data(self) -> list[str]:  # type: ignore[override]
        text, kinds, main = self._given
        return paragraph_languages(text.split(SEPARATOR)[: len(kinds)], kinds, main)

    def __getitem__(self, index: Any) -> Any:
        return self.data[index]

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)


def paragraph_languages(texts: Sequence[str], kinds: Sequence[str], main: str) -> list[str]:
    """The language of each paragraph of a document that is mostly in `main`.

    A paragraph of some seven words or more may bring in another language. A shorter one chooses among those, if it
    can. The rest follow their neighbours: a heading the text below it, and others the text above.
    """
    if main == UNKNOWN or len(texts) < 2:
        return [main] * len(texts)
    samples = ["" if kind == "code" else text[:_SAMPLE] for text, kind in zip(texts, kinds, strict=True)]
    present = [main]
    found = []
    for sample in samples:
        found.append(lang := _evident(sample, present))
        if lang and lang not in present:
            present.append(lang)
    if len(present) == 1:
        return [main] * len(texts)
    found = [lang or _likelier(sample, present) for lang, sample in zip(found, samples, strict=True)]
    for index in reversed(range(len(found) - 1)):
        if kinds[index] == "heading":
            found[index] = found[index] or found[index + 1]
    last = next(filter(None, found))
    return [last := lang or last for lang in found]


def in_text_order(parts: Iterable[Iterable[tuple[int, T]]]) -> list[T]:
    """Put together what each language's analysis gives for one document: items, each with its offset in the text."""
    return [item for _, item in sorted(chain.from_iterable(parts), key=itemgetter(0))]


def _evident(sample: str, present: Sequence[str]) -> str | None:
    """The paragraph's language if it leaves no doubt. Most are settled by the common words of one that is `present`."""
    if len(sample) < _FEWEST_BYTES and len(sample.encode()) < _FEWEST_BYTES:
        return None
    native, marking = _common_words(present[0])
    if len(marks := marking.intersection(sample[:_GLANCE].lower().split())) >= _ENOUGH_AT_A_GLANCE and marks <= native:
        return present[0]
    words = set(sample.lower().split())
    for lang in present:
        native, marking = _common_words(lang)
        own = len((marks := words & marking) & native)
        foreign = len(marks) - own
        if own >= _PLAIN_SHARE * len(words) and own > 4 * foreign and (own > 2 or lang == present[0]):
            return lang
    sample = _NOT_WORDS.sub("", sample[:_CLASSIFIED])
    if len(sample.encode()) < _FEWEST_BYTES:
        return None
    odds = log_odds(sample.lower(), present[:1])
    top = max(odds.values())
    # The classifier is unsure between close languages, such as Spanish and Galician.
    close = {lang: len(words & _common_words(lang)[0]) for lang in islice(odds, 4) if odds[lang] > top - _CLEAR}
    best = max(close, key=close.__getitem__)
    lead = odds[best] - odds.get(present[0], top)
    if best == UNKNOWN or lead <= _CLEAR:
        return None
    if best != "en" and is_mostly_names(sample):  # Only English gives capitals to all the words of a title.
        return None
    if close[best] > max(len(words & _common_words(present[0])[0]), 1):
        return best
    # Without common words, even a text that is half names is in no language, whatever its letters suggest.
    return best if lead > _OVERWHELMING and 2 * sum(map(str.istitle, sample.split())) < len(words) else None


@cache
def _common_words(lang: str) -> tuple[set[str], set[str]]:
    """The commonest words of `lang`, and the same with those of other languages that are rare in it."""
    own = {word for word, side in markers(lang).items() if side > 0}
    return own, set(markers(lang))


def _likelier(sample: str, langs: Collection[str]) -> str | None:
    if not any(map(str.isalpha, sample := _NOT_WORDS.sub("", sample[:_CLASSIFIED]))):
        return None
    odds = log_odds(sample.lower(), langs)
    ranked = [lang for lang in odds if lang in langs]
    return ranked[0] if len(ranked) > 1 and odds[ranked[0]] - odds[ranked[1]] > _SLIGHT else None
