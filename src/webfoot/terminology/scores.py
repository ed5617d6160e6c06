"""The measures that rank terms."""

from collections.abc import Mapping

import numpy as np
import pyarrow.compute as pc

from webfoot.lang.analysis import Flags
from webfoot.lang.groups import Floats
from webfoot.lang.scripts import IDEOGRAPHS
from webfoot.terminology.candidates import LINKS
from webfoot.terminology.evidence import Evidence

MEASURES = {"keyness": "keyness", "frequency": "frequency", "c-value": "c_value", "log-likelihood": "log_likelihood"}
"""The name of each measure, and its column."""
WEIGHTS = {
    "ratio": 1,
    "weakest word": 0.4,
    "common words": -0.4,
    "originality": 0.7,
    "cohesion": 0.25,
    "freedom": 1,
    "recurrence": 3,
    "links": -1.25,
    "adjective": -2,
    "verb": -3,
    "tentative": -1,
    "holds a name": -1.5,
    "holds a coinage": -1,
    "symbol": -1.5,
    "vague": -1.5,
    "label": -2,
    "name": 2.5,
    "obscure name": -1,
}
_HIGHEST_RATIO = 6
_SHORT_CORPUS = 15_000
"""Words. In fewer, a single use is so high a rate that any stray name or command would seem as specific as can be."""
_OBSCURE = 0.3
"""Per million in the reference. Below it, a name that only one document has is often the variable of a formula."""
_NAME_CEILING, _NAME_SLOPE, _ACRONYM_SLOPE = 4, 0.1, 0.35


def keyness_parts(terms: Evidence) -> dict[str, Floats | Flags]:
    """What `WEIGHTS` weighs. docs/terminology.md explains each part."""
    ratios = np.minimum(terms.smoothed_ratios(_shortness(terms)), _HIGHEST_RATIO)
    nominal = ~terms.name & ~terms.acronym
    named = ~nominal & ~terms.in_lower_case
    verb = terms.by_tags(lambda tags: tags == ["VERB"])
    short = np.asarray(pc.utf8_length(terms.forms)) <= 2
    return {
        "ratio": terms.mean(ratios),
        "weakest word": terms.least(ratios) - terms.mean(ratios),
        "common words": terms.mean(np.log(terms.here * terms.corpus.size / 1e6 + 0.5)),
        "originality": np.log(terms.originality),
        "cohesion": np.log(terms.cohesion()),
        "freedom": np.log(terms.freedom()),
        "recurrence": (terms.words > 1) * (1 - 1 / terms.contexts),
        "links": terms.by_tags(lambda tags: sum(tag in LINKS for tag in tags)),
        "adjective": terms.by_tags(lambda tags: tags == ["ADJ"]),
        "verb": verb,
        "tentative": np.asarray(terms.shown("tentative")) & ~verb,
        "holds a name": nominal * (terms.words > 1) * terms.by_tags(_names_held),
        "holds a coinage": nominal & np.asarray(terms.shown("coinage")),
        "symbol": short & ~terms.matching(f"[{IDEOGRAPHS}]", short) | terms.matching(r"\pL\d+$") & nominal,
        "vague": np.asarray(terms.shown("vague")),
        "label": terms.label | terms.adverbial,
        "name": named,
        "obscure name": named & (terms.documents == 1) & (terms.least(terms.reference) < _OBSCURE),
    }


def _shortness(terms: Evidence) -> float:
    return max(1, _SHORT_CORPUS / max(terms.corpus.size, 1))


def _names_held(tags: list[str]) -> int:
    """A name makes a kind in "paquet Debian", but after a preposition it only tells whose: "siège de Falcot"."""
    return ("PROPN" in tags or "X" in tags) * (1 + ("ADP" in tags))


def keyness(terms: Evidence) -> Floats:
    """How specific a term's words are, plus how well it is attested as a unit, plus or minus points for its shape."""
    return weighed(terms, keyness_parts(terms), WEIGHTS)


def weighed(terms: Evidence, parts: Mapping[str, Floats | Flags], weights: Mapping[str, float]) -> Floats:
    """The weighted sum. Names and acronyms are always specific, so above a certain score theirs rise slowly."""
    score = sum((weights[name] * part for name, part in parts.items()), np.zeros(len(terms.words)))
    slope = np.select([terms.name, terms.acronym], [_NAME_SLOPE, _ACRONYM_SLOPE], 1)
    ceiling = _NAME_CEILING - np.log(_shortness(terms)) / 2  # The other terms of a short corpus score less, too.
    capped: Floats = np.minimum(score, ceiling + slope * (score - ceiling))
    return capped


def c_value(terms: Evidence) -> Floats:
    """Frantzi and Ananiadou's measure, with log2(length + 1), so that single words score too."""
    nesting = terms.groups.nesting
    own = terms.frequency - nesting.nested / np.maximum(nesting.hosts, 1)
    score: Floats = np.log2(terms.words + 1) * terms.fresh * own
    return score


def log_likelihood(terms: Evidence) -> Floats:
    """G² of a term's count against the count that its words' rates in the reference predict; negative if below it."""
    ratio = terms.mean(terms.log_ratios)
    score: Floats = np.sign(ratio) * 2 * terms.contexts * (ratio - 1 + np.exp(-ratio))
    return score
