"""What the postings say of one way of writing a term. `postings` explains the columns."""

from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.lang.analysis import Analysis, Flags, Ints, bounds_of, ranges, tagged
from webfoot.lang.batch import Batch
from webfoot.lang.compounds import compound_parts
from webfoot.lang.facts import facts
from webfoot.lang.groups import as_bytes, as_lists, counts_before, counts_within, distinct
from webfoot.lang.hashing import Hashes, mix
from webfoot.lang.keys import WordKeys, in_bucket, in_language, telling_lemmas
from webfoot.terminology.candidates import LINKS, Candidates, spaced, unknown_words
from webfoot.terminology.citation import PLURAL, Citations, citations

WORD = np.dtype("<u8")
_SHORTEST_COMPOUND = 6


def term_keys(analysis: Analysis, lemmas: WordKeys, start: Ints, end: Ints) -> Hashes:
    """The keys of the terms that these runs of tokens are variants of."""
    tokens = ranges(start, end - start)
    items = telling_lemmas(analysis)[tokens]
    return lemmas.bucketed(items, end - start, analysis.lang)


def described(batch: Batch, found: Candidates) -> dict[str, object]:
    analysis, runs = found.analysis, found.runs
    tokens, sizes, lang = runs.tokens, runs.sizes, analysis.lang
    sign, slashed = batch.matching("^[-/]$")[tokens], np.roll(batch.matching("^/$")[tokens], 1)
    content = ~sign & ~tagged(analysis.tag[tokens], *LINKS)
    gaps = spaced(analysis, runs)
    # "d'énergie" has the lemmas "de énergie", while "long-term" stays in one piece.
    apart = gaps | np.roll(batch.matching("'$")[tokens], 1)
    apart[runs.firsts] = False
    key = term_keys(analysis, batch.lemmas, runs.start, runs.end)
    verb = (sizes == 1) & tagged(analysis.tag[runs.start], "VERB")  # "to mount" is not "a mount".
    unlisted, unknown = unknown_words(batch, batch.forms.lower)
    cited = citations(batch, found)
    headword, plural = _headwords(batch, found, cited, unlisted)
    form = written_out(analysis.forms, analysis.form[tokens], gaps, sizes)
    citation = written_out(cited.strings, cited.items, gaps, sizes)
    return {
        "key": np.where(verb, in_bucket(mix(key, 1), key), key),
        "spelling": in_language(batch.forms.joined(analysis.form[tokens], sizes), lang),
        "headword": in_language(headword, lang) + verb,
        "lang": pa.repeat(lang, len(sizes)),
        "form": form,
        "lemma": written_out(analysis.lemmas, analysis.lemma[tokens], apart, sizes),
        "citation": pc.if_else(pc.equal(citation, form), None, citation),
        "standing": np.where(plural, PLURAL, cited.standing),
        "gender": cited.gender,
        "pattern": _patterns(analysis.tag[tokens], ~np.roll(sign, -1) & ~sign & batch.has_tags, sizes),
        "words": as_bytes(
            in_language(batch.lemmas.hashes[analysis.lemma[tokens[content]]], lang).astype(WORD),
            counts_within(content, bounds_of(sizes)),
        ),
        "size": np.add.reduceat(_parts(batch)[analysis.lemma[tokens]] * (content & ~slashed), runs.firsts),
        "tentative": found.tentative,
        **_traits(batch, found, unknown[analysis.form]),
    }


def _headwords(batch: Batch, found: Candidates, cited: Citations, unlisted: Flags) -> tuple[Hashes, Flags]:
    """The hash of each citation form, and whether it was taken without the ending of a plural.

    So the plural of a word that the tagger does not know ("plugins") joins its singular, if the corpus has one.
    """
    analysis, runs = found.analysis, found.runs
    items, heads, form = cited.items.copy(), runs.firsts + found.head - runs.start, analysis.form[found.head]
    unattested = ~batch.attested[analysis.lemma[found.head]]
    doubtful = unlisted[form] | unattested
    plural = doubtful & (items[heads] == form) & batch.matching(r"[aeiouy].*[^\P{Ll}s]s$", lower=False)[found.head]
    cuts = plural.astype(np.int64)
    if endings := facts(analysis.lang).get("plural_endings", "").split():
        forms, proper = set(analysis.forms), tagged(analysis.tag[found.head], "PROPN")
        for run in np.flatnonzero((doubtful | proper) & (items[heads] == form) & ~plural).tolist():
            word = analysis.forms[form[run]]
            cuts[run] = next((len(end) for end in endings if word.endswith(end) and word[: -len(end)] in forms), 0)
        plural = cuts > 0
    singulars = zip(form[plural].tolist(), cuts[plural].tolist(), strict=True)
    strings = [*cited.strings, *(cited.strings[item][:-cut] for item, cut in singulars)]
    items[heads[plural]] = np.arange(len(cited.strings), len(strings))
    used = np.bincount(items, minlength=len(strings)) > 0
    keys = WordKeys.of(list(compress(strings, used.tolist())))
    return keys.joined((np.cumsum(used) - 1)[items], runs.sizes), plural


def _traits(batch: Batch, found: Candidates, unknown: Flags) -> dict[str, Flags]:
    form, runs, head = found.analysis.form, found.runs, found.head
    small = batch.matching(r"^\p{Ll}", lower=False) & batch.is_word
    in_code = (np.bincount(form[batch.code], minlength=len(batch.analysis.forms)) > 0)[form]
    capital = batch.matching(r"^\p{Lu}.*\p{Ll}\p{Ll}|^\p{Lu}\p{Ll}", lower=False)
    # Commands and options are unknown words in lower case. Menus and buttons are known words with a capital.
    labelled = capital & ~unknown & (np.roll(small, 1) & ("capital_nouns" not in facts(found.analysis.lang)))
    coined = unknown & small | labelled
    return {
        "unknown": unknown[head],
        "coinage": runs.count(coined) > coined[head].astype(int) + (labelled[runs.start] & (runs.start != head)),
        "capital": capital[head],
        "vague": runs.hold(_vague(batch)),
        "command": (small & in_code & (unknown | batch.matching(".-") & ~tagged(found.analysis.tag, "ADJ")))[runs.start]
        & (runs.sizes == 1),
    }


def _vague(batch: Batch) -> Flags:
    words = facts(batch.analysis.lang).get("vague", "").split()
    listed = np.asarray(pc.is_in(pa.array(batch.lemmas.lower, pa.string()), pa.array(words, pa.string())))
    # A participle has the lemma of its verb.
    flags: Flags = listed[batch.analysis.lemma] | (batch.valued(dict.fromkeys(words, 1)) > 0)
    return flags


def _parts(batch: Batch) -> Ints:
    """For each lemma, the number of words that it is made of. Only nouns are cut."""
    analysis, parts = batch.analysis, np.ones(len(batch.analysis.lemmas), np.int16)
    if "compounds" in facts(analysis.lang):
        nouns = distinct(analysis.lemma[tagged(analysis.tag, "NOUN", "PROPN")])
        for lemma in nouns[batch.lemmas.lengths[nouns] >= _SHORTEST_COMPOUND].tolist():
            parts[lemma] = len(compound_parts(batch.lemmas.lower[lemma], analysis.lang))
    return parts


def written_out(strings: list[str], items: Ints, gaps: Flags, sizes: Ints) -> pa.Array:
    bare = pa.array(strings, pa.string())
    pieces = pa.concat_arrays([bare, pc.binary_join_element_wise("", bare, " ")])
    return pc.binary_join(as_lists(pieces.take(items + gaps * len(strings)), sizes), "")


def _patterns(tags: Ints, counted: Flags, sizes: Ints) -> Hashes:
    """A compound counts as its last part, so that no phrase has more tags than fit."""
    firsts, before = bounds_of(sizes)[:-1], counts_before(counted)[:-1]
    shifts = (5 * (before - np.repeat(before[firsts], sizes))).astype(np.uint64)
    return np.add.reduceat((tags.astype(np.uint64) + 1) * counted << shifts, firsts)
