"""Noun phrases: every run of words that the patterns match within a sentence, with its head."""

import re
from dataclasses import dataclass
from itertools import islice

import numpy as np

from webfoot.lang.analysis import TAGS, Analysis, Flags, Ints, Phrases, tagged
from webfoot.lang.grammar import Grammar
from webfoot.lang.hashing import normalised
from webfoot.lang.patterns import Automaton

_HYPHENS = frozenset("-‐‑")
_WORD = re.compile(r"(?!www\.|[^@]+@|\w+://)['’]?\w", re.IGNORECASE)
_MOST_COMPOUND_TOKENS = 15


@dataclass(frozen=True, slots=True)
class _Words:
    """What patterns count: tokens, but a compound that was split at its hyphens is one word, tokens `first:last+1`."""

    first: Ints
    last: Ints
    tag: Ints


def find_phrases(analysis: Analysis, grammar: Grammar, recurrent: bool = False) -> Phrases:
    """The phrases of an analysis whose tokens are tagged.

    With `recurrent`, those patterns match too, and two content words joined by a slash are one ("TCP/IP").
    """
    words, automaton = _words(analysis, recurrent), grammar.recurrent if recurrent else grammar.automaton
    opening = np.zeros(len(analysis.form) + 1, bool)
    opening[analysis.sentences] = True
    goes_on = ~opening[words.last + 1]
    matches = _matches(automaton, grammar.longest, *_symbols(analysis, words, automaton), goes_on)
    start, extra = np.divmod(np.flatnonzero(matches), grammar.longest)
    last = start + extra
    head = _heads(words.tag, start, last, grammar.head)
    longest_here = np.diff(start, append=-1) != 0
    reached = np.maximum.accumulate(np.where(longest_here, last, -1))
    maximal = np.diff(reached, prepend=-1) > 0
    return Phrases(words.first[start], words.last[last] + 1, words.last[head], maximal)


def _words(analysis: Analysis, slashes: bool) -> _Words:
    """A compound has the tag of its last part if that is a noun ("wind-turbine"), else is an adjective ("built-in").

    A sign or an address counts as a symbol, even where it serves as a noun ("%", "€").
    """
    joining = np.fromiter(map(_HYPHENS.__contains__, analysis.forms), bool)[analysis.form[1:-1]]
    if slashes and "/" in analysis.forms:
        content = tagged(analysis.tag, "NOUN", "PROPN", "X", "ADJ", "VERB")
        joining |= (analysis.form[1:-1] == analysis.forms.index("/")) & content[:-2] & content[2:]
    hyphens = np.flatnonzero(joining) + 1
    wordy = np.fromiter(map(str.isalpha, analysis.forms), bool)
    others = np.flatnonzero(~wordy)
    wordy[others] = [bool(_WORD.match(analysis.forms[form])) for form in others.tolist()]
    wordy = wordy[analysis.form]
    start, end = analysis.start, analysis.end
    touching = (end[hyphens - 1] == start[hyphens]) & (end[hyphens] == start[hyphens + 1])
    hyphens = hyphens[touching & wordy[hyphens - 1] & wordy[hyphens + 1]]
    inner = np.zeros(len(analysis.form) + 1, bool)
    inner[hyphens] = inner[hyphens + 1] = True
    inner[analysis.sentences] = False
    bounds = np.flatnonzero(~inner)
    first, last = bounds[:-1], bounds[1:] - 1
    tag = analysis.tag[last]
    tag[~wordy[last] & tagged(tag, "NOUN", "PROPN", "ADJ")] = TAGS.index("SYM")
    compounds = np.flatnonzero(last > first)
    tag[compounds[~tagged(tag[compounds], "NOUN", "PROPN", "NUM", "X")]] = TAGS.index("ADJ")
    tag[last - first >= _MOST_COMPOUND_TOKENS] = TAGS.index("X")
    return _Words(first, last, tag)


def _symbols(analysis: Analysis, words: _Words, automaton: Automaton) -> tuple[Ints, list[int]]:
    def spell(places: Ints) -> tuple[list[str], list[str]]:
        tokens = words.last[places]
        forms = normalised([analysis.forms[form].lower() for form in analysis.form[tokens].tolist()])
        return forms, [analysis.lemmas[lemma] for lemma in analysis.lemma[tokens].tolist()]

    # Under one tag a form has one lemma, so any of its tokens stands for all.
    return automaton.symbols(words.tag, analysis.form[words.last], spell)


def _matches(automaton: Automaton, longest: int, symbols: Ints, sets: list[int], goes_on: Flags) -> Flags:
    """Run the automaton from every word at once. Cell (w, n) says whether the words w to w + n match."""
    matches = np.zeros((len(symbols), longest), bool)
    starts = np.flatnonzero(np.array([bool(slots & automaton.first) for slots in sets])[symbols])
    for extra, step in enumerate(islice(automaton.run(starts, symbols.take, sets, goes_on.take), longest)):
        matches[starts[step.matched], extra] = True
    return matches


def _heads(tag: Ints, start: Ints, last: Ints, side: str) -> Ints:
    """The first noun of each phrase, or the last of its first run of nouns and adjectives. Failing that, its end."""
    places = np.arange(len(tag))

    def next_one(flags: Flags) -> Ints:
        return np.minimum.accumulate(np.where(flags, places, len(tag))[::-1])[::-1]

    nouns = tagged(tag, "NOUN", "PROPN")
    head = np.minimum(next_one(nouns)[start], last)
    if side == "first":
        return head
    border = next_one(tagged(tag, "ADP", "DET"))[head]
    previous_noun = np.maximum.accumulate(np.where(nouns, places, -1))
    return np.maximum(previous_noun[np.clip(border - 1, head, last)], head)
