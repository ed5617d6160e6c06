"""The runs of words that may be terms: noun phrases, and other runs if the corpus repeats them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from webfoot.lang.analysis import TAGS, Analysis, Flags, Ints, bounds_of, ranges, tagged
from webfoot.lang.batch import Batch
from webfoot.lang.facts import facts
from webfoot.lang.general import function_words
from webfoot.lang.groups import counts_before
from webfoot.lang.hashing import Spellings
from webfoot.lang.identify import UNKNOWN
from webfoot.lang.model import Tagger
from webfoot.lang.phrases import find_phrases
from webfoot.lang.scripts import UNSPACED

LINKS = ("ADP", "DET", "CCONJ", "PART")
"""The tags of the words that only join the content words of a phrase."""

# Letters and digits, joined by hyphens, apostrophes, "&" or the signs of inclusive spelling. Addresses are no words.
_WORD = r"^(?:[\pL\pN\pM]+(?:[-'&][\pL\pN\pM]*)*|[-/]|'s?)$"
_LONGEST_WORD = 64
# The most tokens in an untagged run: words, or characters where there are no spaces.
_LONGEST_SEQUENCE, LONGEST_UNSPACED = 4, 9


@dataclass(frozen=True)
class Runs:
    """Runs of tokens `start:end`, and all their tokens end to end."""

    start: Ints
    end: Ints

    @cached_property
    def sizes(self) -> Ints:
        return self.end - self.start

    @cached_property
    def tokens(self) -> Ints:
        return ranges(self.start, self.sizes)

    @cached_property
    def firsts(self) -> Ints:
        """Where each run begins in `tokens`."""
        return bounds_of(self.sizes)[:-1]

    def __getitem__(self, chosen: Ints) -> "Runs":
        return Runs(self.start[chosen], self.end[chosen])

    def count(self, flags: Flags) -> Ints:
        """How many tokens of each run are flagged."""
        counts = counts_before(flags)
        return counts[self.end] - counts[self.start]

    def hold(self, flags: Flags) -> Flags:
        return self.count(flags) > 0 if flags.any() else np.zeros(len(self.start), bool)


@dataclass(frozen=True, slots=True)
class Candidates:
    """Runs sorted by start, then end."""

    runs: Runs
    head: Ints
    tentative: Flags
    """Whether the run is no noun phrase, and so is a term only if it recurs."""
    analysis: Analysis
    """That of the batch, but with nouns made of verbs tagged as nouns."""

    def __getitem__(self, chosen: Ints) -> "Candidates":
        return Candidates(self.runs[chosen], self.head[chosen], self.tentative[chosen], self.analysis)


def candidates(batch: Batch) -> Candidates:
    """Those of a batch's running text that are made of words, of which a content word has two letters."""
    analysis, forms = batch.analysis, batch.lowered
    sound = np.array(pc.match_substring_regex(forms, _WORD))
    others = np.flatnonzero(~sound)
    plain = batch.languages.analyser(analysis.lang).tokeniser.plain(forms.take(others).to_pylist())
    sound[others] = [form.replace("-", "").isalpha() for form in plain]
    usable = (sound & (batch.forms.lengths[:-1] <= _LONGEST_WORD))[analysis.form] & batch.prose
    found = _phrases(batch) if batch.has_tags else _sequences(batch, usable)
    lettered = batch.matching(r"\pL.*\pL") & ~tagged(analysis.tag, *LINKS)
    spelled = found.runs.hold(lettered) | (found.runs.sizes > 1) & found.runs.hold(batch.matching(f"[{UNSPACED}]"))
    return found[np.flatnonzero(spelled & ~found.runs.hold(~usable))]


def _phrases(batch: Batch) -> Candidates:
    analysis, firm = replace(batch.analysis, tag=_with_verbal_nouns(batch)), batch.analysis.phrases
    found = find_phrases(analysis, batch.languages.analyser(analysis.lang).grammar, recurrent=True)
    start, end, head = (np.append(getattr(found, name), getattr(firm, name)) for name in ("start", "end", "head"))
    spans = start.astype(np.int64) << 8 | end - start
    order = np.argsort(spans, kind="stable")  # It only has to merge two sorted halves.
    equals = np.flatnonzero(np.diff(spans[order], prepend=-1, append=-1))
    first, tentative = order[equals[:-1]], order[equals[1:] - 1] < len(found.start)
    # What only the firm patterns find are the sides of a slash. "TCP" is a term, and "protocole TCP" a fragment.
    kept = np.flatnonzero((first < len(found.start)) | (end[first] - start[first] == 1))
    first, tentative = first[kept], tentative[kept]
    runs = Runs(start[first], end[first])
    named = batch.matching("^/$") & np.roll(batch.matching(r"^\p{Lu}", lower=False), -1)
    return Candidates(runs, head[first], tentative & ~runs.hold(named), analysis)


def _with_verbal_nouns(batch: Batch) -> Ints:
    """The tags, with an infinitive after an article as a noun: "le piaffer", but not "pour le modifier"."""
    analysis, known = batch.analysis, facts(batch.analysis.lang)
    if "before_pronouns" not in known:
        return analysis.tag
    article = batch.valued(dict.fromkeys(known["articles"]["masculine"].split(), 1)) > 0
    verbs = np.flatnonzero(np.roll(article, 1) & tagged(analysis.tag, "VERB") & batch.uninflected)
    governors = set(known["before_pronouns"].split())
    tag = analysis.tag.copy()
    for verb in verbs[verbs > 0].tolist():
        opens = verb < 2 or batch.sentence[verb - 2] != batch.sentence[verb]
        governed = analysis.lemmas[analysis.lemma[verb - 2]] in governors or TAGS[tag[verb - 2]] not in ("VERB", "ADP")
        if opens or not governed or TAGS[tag[verb - 1]] != "PRON":
            tag[verb] = TAGS.index("NOUN")
    return tag


def _sequences(batch: Batch, usable: Flags) -> Candidates:
    """Without tags: every short run of words in a sentence that neither begins nor ends with a function word."""
    analysis = batch.analysis
    word = usable & tagged(analysis.tag, "X") & (analysis.lang != UNKNOWN)
    edge = word & (batch.valued(dict.fromkeys(function_words(analysis.lang), 1)) == 0)
    longest = np.where(batch.matching(f"[{UNSPACED}]"), LONGEST_UNSPACED, _LONGEST_SEQUENCE)
    matches, start = np.zeros((len(word), LONGEST_UNSPACED), bool), np.flatnonzero(edge)
    goes_on = np.append(word[1:] & (np.diff(batch.sentence) == 0), False)
    for extra in range(LONGEST_UNSPACED):
        matches[start, extra] = edge[start + extra]
        start = start[goes_on[start + extra] & (longest[start] > extra + 1)]
    start, extras = np.divmod(np.flatnonzero(matches), LONGEST_UNSPACED)
    return Candidates(Runs(start, start + extras + 1), start, np.ones(len(start), bool), analysis)


def unknown_words(batch: Batch, words: Sequence[str]) -> tuple[Flags, Flags]:
    """Whether the tagger's dictionary lacks each lower-case word, and whether also any long word that ends it."""
    model = batch.languages.analyser(batch.analysis.lang).model
    unlisted, unknown = np.zeros((2, len(words)), bool)
    if isinstance(model, Tagger):
        parts = [word.rpartition("-")[2] if "-" in word else word for word in words]
        missing = np.flatnonzero(model.dictionary.lookup(Spellings(parts)) == 0)
        unlisted[missing] = True
        unknown[missing] = model.dictionary.last_part(Spellings([parts[index] for index in missing.tolist()])) == 0
    return unlisted, unknown


def spaced(analysis: Analysis, runs: Runs) -> Flags:
    """For each token of the runs, whether a space lies between it and the one before in its run."""
    flags: Flags = analysis.start[runs.tokens] != analysis.end[runs.tokens - 1]
    flags[runs.firsts] = False
    return flags
