"""The language of each paragraph, for pages that mix several: half-translated manuals, quotations, abstracts."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from operator import itemgetter
from typing import TypeVar

from webfoot.lang.general import markers
from webfoot.lang.identify import UNKNOWN, log_odds

T = TypeVar("T")

SEPARATOR = "\n\n"
"""What stands between the paragraphs of a text."""

_SAMPLE = 300
_NOT_WORDS = re.compile(r"\S*(?:[/@_=\\\d]|\w\.\w)\S*")
_FEWEST_BYTES = 40
# Leads in log odds: enough between two languages that the page is known to hold; enough to bring in a new one whose
# common words are there; and enough without them.
_SLIGHT, _CLEAR, _OVERWHELMING = 6, 15, 80
_PLAIN_SHARE = 0.2


def paragraph_languages(texts: Sequence[str], kinds: Sequence[str], main: str) -> list[str]:
    """The language of each paragraph of a document that is mostly in `main`.

    A paragraph of some seven words or more may bring in another language. A shorter one chooses among those, if it
    can. The rest follow their neighbours: a heading the text below it, and others the text above.
    """
    if main == UNKNOWN or len(texts) < 2:
        return [main] * len(texts)
    samples = ["" if kind == "code" else text[:_SAMPLE] for text, kind in zip(texts, kinds, strict=True)]
    found = [_evident(sample, main) for sample in samples]
    present = {main, *filter(None, found)}
    if len(present) == 1:
        return [main] * len(texts)
    found = [lang or _likelier(sample, present) for lang, sample in zip(found, samples, strict=True)]
    for index in reversed(range(len(found) - 1)):
        if kinds[index] == "heading":
            found[index] = found[index] or found[index + 1]
    last = next(filter(None, found))
    return [last := lang or last for lang in found]


def passages_in(text: str, langs: Sequence[str], lang: str) -> str:
    r"""The text with its paragraphs in other languages blanked, so that offsets in it are those of the whole.

    >>> passages_in("Oui\n\nYes\n\nNon", ["fr", "en", "fr"], "fr")
    'Oui\n\n   \n\nNon'
    """
    if len(set(langs)) == 1:
        return text
    paragraphs = zip(text.split(SEPARATOR), langs, strict=True)
    return SEPARATOR.join([part if own == lang else " " * len(part) for part, own in paragraphs])


def in_text_order(parts: Iterable[Iterable[tuple[int, T]]]) -> list[T]:
    """Put together what each language's analysis gives for one document: items, each with its offset in the text."""
    return [item for _, item in sorted(chain.from_iterable(parts), key=itemgetter(0))]


def _evident(sample: str, main: str) -> str | None:
    """The paragraph's language if it leaves no doubt. Most are settled by counting the common words of `main`."""
    if len(sample.encode()) < _FEWEST_BYTES:
        return None
    words = sample.lower().split()
    own, foreign = _common_words(words, main)
    if own >= _PLAIN_SHARE * len(words) and own > 4 * foreign:
        return main
    sample = _NOT_WORDS.sub("", sample)
    if len(sample.encode()) < _FEWEST_BYTES:
        return None
    odds = log_odds(sample)
    best = next(iter(odds))
    if best in (main, UNKNOWN):
        return None
    lead = odds[best] - odds.get(main, odds[best])
    if lead > _CLEAR and _common_words(words, best)[0] > max(own, 1):
        return best
    # A list of names is in no language, whatever its letters suggest.
    return best if lead > _OVERWHELMING and 2 * sum(map(str.istitle, sample.split())) < len(words) else None


def _common_words(words: list[str], lang: str) -> tuple[int, int]:
    """How many of the words are among the commonest of `lang`, and how many among those of other languages."""
    sides = list(map(markers(lang).get, words))
    return sides.count(1), sides.count(-1)


def _likelier(sample: str, langs: Collection[str]) -> str | None:
    if not any(map(str.isalpha, sample := _NOT_WORDS.sub("", sample))):
        return None
    odds = log_odds(sample)
    ranked = [lang for lang in odds if lang in langs]
    return ranked[0] if len(ranked) > 1 and odds[ranked[0]] - odds[ranked[1]] > _SLIGHT else None
