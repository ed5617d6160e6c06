"""Which pages may be translations of each other. `alignment` then confirms or refuses each pair."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

import langcodes

from webfoot.terminology.translation.anchors import anchor

_MOST_HOLDERS = 30
"""An anchor on more pages than this says little about which is which, and would make the search quadratic."""
_LEAST_COSINE = 0.08
_PARAMETERS = frozenset({"http", "https", "www", "hl", "lang", "language", "locale", "index", "html", "htm"})


@dataclass(frozen=True, slots=True)
class Edition:
    """What pairing needs to know of a page."""

    doc: int
    address: str
    alternates: Sequence[str]
    """The addresses that its `hreflang` links name."""
    anchors: Collection[str]
    share: float
    """How much of its text is in the language of its side."""


def linked(sources: Sequence[Edition], targets: Sequence[Edition], langs: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The pages that name each other with `hreflang`, or whose addresses differ only in their language codes.

    Where half-translated editions offer several partners, the one that is most wholly in the target language wins.
    """
    marker = _marker(langs)
    partners: dict[object, list[Edition]] = defaultdict(list)
    for target in targets:
        for key in {_bare(target.address), *map(_bare, target.alternates), _unmarked(target.address, marker)}:
            partners[key].append(target)
    for source in sources:
        by_link = [
            one for key in {_bare(source.address), *map(_bare, source.alternates)} for one in partners.get(key, ())
        ]
        for offered in (by_link, partners.get(_unmarked(source.address, marker), [])):
            if others := [one for one in offered if one.doc != source.doc]:
                yield source.doc, max(others, key=lambda one: (one.share, -one.doc)).doc
                break


def alike(sources: Sequence[Edition], targets: Sequence[Edition]) -> Iterator[tuple[int, int]]:
    """The pages that are each other's nearest in their rare anchors, those of their addresses included."""
    sides = [
        {one.doc: {*one.anchors, *map(anchor, _parts(one.address))} for one in side} for side in (sources, targets)
    ]
    counts = [Counter(key for keys in side.values() for key in keys) for side in sides]
    size = len(sources) + len(targets)
    weights = {
        key: math.log(1 + size / (count + counts[1][key])) ** 2
        for key, count in counts[0].items()
        if 0 < counts[1][key] <= _MOST_HOLDERS and count <= _MOST_HOLDERS
    }
    norms = [_norms(side, weights) for side in sides]
    holders = defaultdict(list)
    for doc, keys in sides[1].items():
        for key in keys & weights.keys():
            holders[key].append(doc)
    nearest: dict[int, tuple[float, int]] = {}
    chosen: dict[int, tuple[float, int]] = {}
    for doc, keys in sides[0].items():
        shared: dict[int, float] = defaultdict(float)
        for key in sorted(keys & weights.keys()):
            for other in holders[key]:
                shared[other] += weights[key]
        shared.pop(doc, None)
        for other, weight in shared.items():
            cosine = weight / (norms[0][doc] * norms[1][other])
            chosen[doc] = max(chosen.get(doc, (0.0, 0)), (cosine, other))
            nearest[other] = max(nearest.get(other, (0.0, 0)), (cosine, doc))
    return (
        (doc, other) for doc, (cosine, other) in chosen.items() if cosine >= _LEAST_COSINE and nearest[other][1] == doc
    )


def _norms(pages: Mapping[int, set[str]], weights: Mapping[str, float]) -> dict[int, float]:
    return {doc: math.sqrt(math.fsum(weights.get(key, 0.0) for key in keys)) for doc, keys in pages.items()}


def _bare(address: str) -> str:
    return re.sub(r"^https?://(?:www\.)?|#.*", "", unquote(address)).rstrip("/")


def _parts(address: str) -> list[str]:
    return re.findall(r"[^\W_]+", unquote(address).lower())


def _marker(langs: Sequence[str]) -> re.Pattern[str]:
    """Matches the codes of these languages, such as "fr", "fra", "fre" and "fr-CA", as a whole part of an address."""
    codes = set(langs)
    for lang in langs:
        if langcodes.tag_is_valid(lang):
            codes |= {langcodes.get(lang).to_alpha3(variant) for variant in ("T", "B")}
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(map(re.escape, sorted(codes)))})(?:[-_][a-z]{{2}})?(?![^\W_])")


def _unmarked(address: str, marker: re.Pattern[str]) -> tuple[str, ...]:
    """The parts of an address that its editions in all languages share.

    >>> {_unmarked(one, _marker(["fr", "en"])) for one in ("fr.a.org/b", "https://a.org/en-US/b", "a.org/b?hl=fr")}
    {('a', 'org', 'b')}
    """
    return tuple(part for part in _parts(marker.sub("", address.lower())) if part not in _PARAMETERS)
