"""General language, as wordfreq knows it."""

import gzip
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.metadata import distribution
from itertools import chain
from pathlib import Path

import msgspec
import numpy as np

from webfoot.lang.groups import Floats

_INTRUDERS = ("en", "fr", "de", "es", "it", "nl", "da")
_COMMONEST = 100
_FOREIGN_RATIO = 30
_COMPOUND_SHARE = 0.1
_JOINERS = re.compile("[-']")


def per_million(forms: Sequence[str], lang: str) -> Floats:
    """How often each lower-case form occurs in general language; 0 for a language that wordfreq lacks.

    wordfreq cuts words at hyphens, so a compound gets a share of the frequency of its rarest part.
    """
    words = [form.casefold() for form in forms]
    compounds = {index: _JOINERS.split(word) for index, word in enumerate(words) if "-" in word or "'" in word}
    known = _frequencies({*words, *chain.from_iterable(compounds.values())}, lang, "best")
    rates = np.array([known.get(word, 0.0) for word in words])
    for index, parts in compounds.items():
        rates[index] = rates[index] or _COMPOUND_SHARE * min(known.get(part, 0.0) for part in parts)
    rates *= 1e6
    return rates


@cache
def markers(lang: str) -> Mapping[str, int]:
    """1 for the commonest words of `lang`, and -1 for those of other languages that are rare in it."""
    if not _packed(lang, "small"):
        return {}
    others = [item for other in _INTRUDERS for item in _commonest(other).items()]
    own = _frequencies({word for word, _ in others}, lang, "small")
    foreign = {word: -1 for word, rate in others if len(word) > 1 and rate > _FOREIGN_RATIO * own.get(word, 0.0)}
    return foreign | {form: 1 for word in _commonest(lang) for form in (word, f"{word}'")}


def _commonest(lang: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for frequency, words in _bands(lang, "small"):
        found |= dict.fromkeys(words, frequency)
        if len(found) >= _COMMONEST:
            break
    return found


def _frequencies(wanted: set[str], lang: str, size: str) -> dict[str, float]:
    return {word: frequency for frequency, words in _bands(lang, size) for word in wanted.intersection(words)}


def _bands(lang: str, size: str) -> Iterator[tuple[float, list[str]]]:
    """Words by falling frequency. Only the bands that are asked for become strings."""
    for centibels, band in enumerate(_packed(lang, size)):
        yield 10 ** (-centibels / 100), msgspec.msgpack.decode(band)


@cache
def _packed(lang: str, size: str) -> list[msgspec.Raw]:
    """The bands of one of wordfreq's lists. It is not imported for this, which takes longer than reading its files."""
    folder = Path(str(distribution("wordfreq").locate_file("wordfreq/data")))
    for name in ("large", "small") if size == "best" else (size,):
        if (path := folder / f"{name}_{lang}.msgpack.gz").is_file():
            return msgspec.msgpack.decode(gzip.decompress(path.read_bytes()), type=list[msgspec.Raw])[1:]
    return []
