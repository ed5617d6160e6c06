"""How good an example of a term each of its sentences is."""

import numpy as np

from webfoot.lang.analysis import Flags, Ints, tagged
from webfoot.lang.batch import Batch
from webfoot.lang.facts import facts
from webfoot.lang.groups import counts_within
from webfoot.lang.scripts import SENTENCE_ENDS
from webfoot.terminology.candidates import Runs

HEADING, FRAGMENT, WHOLE = range(3)
"""The least fitness of each kind of sentence. Only whole ones are shown."""
_IDEAL, _FEWEST, _MOST = 20, 4, 90
"""Tokens in a sentence."""
_PLAINEST, _DEFINING = 150, 100
_LONGEST_ASIDE = 12


def fitness(batch: Batch, runs: Runs, nested: Flags) -> Ints:
    """For each run, from 0 to 250. A good example has a middling length and little but words; the best defines."""
    analysis, sentence = batch.analysis, batch.sentence[runs.start]
    sentences = Runs(analysis.sentences[:-1], analysis.sentences[1:])
    odd = ~batch.prose | ~batch.is_word & ~batch.matching("^[-,.'、，。]$")
    clutter = counts_within(odd | tagged(analysis.tag, "NUM", *["X"] * batch.has_tags), analysis.sentences)
    # A sentence that opens with a pronoun or a conjunction leans on the one before.
    leaning = tagged(analysis.tag[sentences.start], "PRON", "CCONJ", "ADV")
    # One that opens with a number bears that of its note or its place in a list.
    numbered = batch.matching(r"^\pN")[sentences.start]
    lower = batch.matching(r"^\p{Ll}", lower=False)[sentences.start]
    faults = abs(sentences.sizes - _IDEAL) + 4 * clutter + 8 * leaning + 30 * (lower | numbered)
    defining = _defined(batch, runs) & ~nested & ~lower[sentence]
    points = np.maximum(_PLAINEST - faults[sentence] - 25 * nested, WHOLE) + _DEFINING * defining
    unfit = np.where(batch.in_heading, HEADING, FRAGMENT)
    whole = _whole(batch, sentences) & ~batch.in_heading & ~_cut_off(batch, lower)
    return np.where(whole[sentence], points, unfit[sentence])


def _cut_off(batch: Batch, lower: Flags) -> Flags:
    """The sentences that open in `lower` case with no name, where most of their document's open with a capital.

    They go on from a list's lead-in, a block of code or the page before.
    """
    analysis = batch.analysis
    starts = analysis.sentences[:-1]
    document = np.searchsorted(analysis.documents, starts, "right") - 1
    capitalised = 2 * np.bincount(document, lower) < np.bincount(document)
    return lower & capitalised[document] & ~tagged(analysis.tag[starts], "NOUN", "PROPN", "X")


def _whole(batch: Batch, sentences: Runs) -> Flags:
    """Whether each sentence has a verb and final punctuation, and is not too long to quote."""
    analysis = batch.analysis
    closing = Runs(np.maximum(sentences.end - 4, sentences.start), sentences.end)  # Quotes or a note may follow.
    ended = closing.hold(batch.matching(f"^[{SENTENCE_ENDS}]|^etc\\.$")) & ~batch.counted[sentences.end - 1]
    verbal = sentences.hold(tagged(analysis.tag, "VERB", "AUX")) | (not batch.has_tags)
    # Russian defines with a dash and no verb.
    verbal |= sentences.hold(_cues(batch, "defined_by")[0][:-1])
    return ended & verbal & (sentences.sizes >= _FEWEST) & (sentences.sizes <= _MOST)


def _defined(batch: Batch, runs: Runs) -> Flags:
    """Whether each run opens its sentence and is followed by "is a" or the like, or follows "called"."""
    analysis = batch.analysis
    lead = runs.start - analysis.sentences[batch.sentence[runs.start]]
    # "This package is a tool" says what one package is, and does not define the word.
    pointing = batch.valued(dict.fromkeys(facts(analysis.lang).get("demonstratives", "").split(), 1)) > 0
    opens = (lead == 0) | (lead == 1) & tagged(analysis.tag[runs.start - 1], "DET", "NUM") & ~pointing[runs.start - 1]
    defines, named = _cues(batch, "defined_by")[0], _cues(batch, "named_by")[1]
    signs = batch.valued({"(": 1, ")": 2})
    closings = np.append(np.flatnonzero(signs == 2) + 1, len(signs))
    asides = np.flatnonzero(signs == 1)
    after = closings[np.searchsorted(closings, asides)]
    defines[asides] = defines[after] & (after - asides <= _LONGEST_ASIDE)
    quoted = ~batch.is_word[runs.start - 1] & named[runs.start - 1]
    found: Flags = opens & defines[runs.end] | (lead > 1) & (named[runs.start] | quoted)
    return found


def _cues(batch: Batch, key: str) -> tuple[Flags, Flags]:
    """The tokens at which one of the language's cues begins, and those just after one."""
    cues = [cue.split() for cue in facts(batch.analysis.lang).get(key, "").split(",") if cue]
    numbers = {word: number for number, word in enumerate(sorted({word for cue in cues for word in cue}), 1)}
    words = batch.valued(numbers)
    places = np.flatnonzero(words)
    begins, ended = np.zeros((2, len(words) + 1), bool)
    for cue in cues:
        at = places[places <= len(words) - len(cue)]
        for step, word in enumerate(cue):
            at = at[words[at + step] == numbers[word]]
        begins[at] = ended[at + len(cue)] = True
    return begins, ended
