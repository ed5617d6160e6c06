"""The words of a language, from simplemma's dictionary and from tagged lexicons, boiled down to classes.

simplemma takes up to a second and 110 MB to load a language. It is read here, at training time, and a model keeps only
a hash and a class for each of the commoner forms.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from webfoot.lang.dictionaries import lemma_dictionary
from webfoot.lang.features import Dictionary
from webfoot.lang.general import listed_words
from webfoot.lang.hashing import HashTable, Spellings, mix
from webfoot.lang.learning.treebank import TaggedWord
from webfoot.lang.lemmas import edit

MOST_FORMS = 250_000
# A reading is given no tag that has less than this share of the treebank's words with readings of its kind.
_FAIR_SHARE = 0.04
_OPEN_TAGS = ("NOUN", "ADJ", "VERB")
_COMMON_FORMS = 20_000
_MISTAKEN_FOR = {"VERB": ("AUX", "ADJ"), "ADJ": ("DET", "VERB")}
_TRAITS = 6


class Headword(NamedTuple):
    """An entry of simplemma, which has no tags. The size of the lemma's paradigm hints at one."""

    lemma: str
    capital: bool
    size: int

    def kind(self, form: str) -> tuple[str, bool, int, bool]:
        return self.lemma[-2:], self.capital, self.size, self.lemma == form


@dataclass(frozen=True, slots=True)
class Lexicon:
    """By lower-case form, the commonest first: simplemma's readings, and the entries of tagged lexicons.

    `lemmas` holds those of the rarer forms too.
    """

    forms: list[str]
    readings: dict[str, list[Headword]]
    entries: dict[str, list[TaggedWord]]
    lemmas: set[str]


def gather_lexicon(lang: str, tagged: Iterable[TaggedWord] = ()) -> Lexicon:
    """simplemma's words, if it knows the language, and the `tagged` ones."""
    lemmas = dict(lemma_dictionary(lang))
    sizes = Counter(lemmas.values())
    readings, entries = defaultdict(list), defaultdict(list)
    for form, lemma in lemmas.items():
        readings[form.lower()].append(Headword(lemma.lower(), lemma[:1].isupper(), _bucket(sizes[lemma])))
    # simplemma gives a form one lemma, though it may also be a lemma itself ("casa", of "casar" and of "casas").
    for lemma, size in sizes.items():
        if lemmas.get(lemma) != lemma:
            readings[lemma.lower()].append(Headword(lemma.lower(), lemma[:1].isupper(), _bucket(size + 1)))
    for word in tagged:
        entries[word.form.lower()].append(word)
    frequency = dict(listed_words(lang))

    def rank(form: str) -> tuple[float, float, str]:
        lemma = (readings.get(form) or entries[form])[0].lemma
        return -frequency.get(form.casefold(), 0), -frequency.get(lemma.casefold(), 0), form

    forms = sorted((form for form in readings.keys() | entries.keys() if " " not in form), key=rank)[:MOST_FORMS]
    for choices in entries.values():
        choices.sort(key=lambda word: -frequency.get(word.lemma.casefold(), 0))
    known = {lemma.lower() for lemma in sizes} | {word.lemma.lower() for words in entries.values() for word in words}
    return Lexicon(forms, {form: readings[form] for form in forms}, {form: entries[form] for form in forms}, known)


def build_dictionary(lexicon: Lexicon) -> Dictionary:
    """Forms that have all their traits in common are one class."""
    traits = [_traits(form, lexicon.readings[form], lexicon.entries[form]) for form in lexicon.forms]
    numbers = {key: number for number, (key, _) in enumerate(Counter(traits).most_common(), 1)}
    hashed = [[zlib.crc32(trait.encode()) for trait in key] for key in numbers]
    classes = HashTable.of(
        mix(Spellings(lexicon.forms).whole(), 0), np.array([numbers[key] for key in traits], np.int32)
    )
    return Dictionary(classes, np.array([[0] * _TRAITS, *hashed], np.uint32))


def lemmatised(lexicon: Lexicon, words: Iterable[TaggedWord]) -> Iterator[TaggedWord]:
    """Each form with its likeliest lemma under each tag that it may have, judging by the treebank's `words`."""
    record = _Record(lexicon, words)
    trust = cache(record.trust)
    for rank, form in enumerate(lexicon.forms):
        readings, entries = lexicon.readings[form], lexicon.entries[form]
        words = [word for word in entries if word.tag in _OPEN_TAGS]
        for tag in () if entries else _OPEN_TAGS:
            precision, lemma = max((trust(reading.kind(form), form[-2:], tag), reading.lemma) for reading in readings)
            words += [TaggedWord(form, lemma, tag)] if precision else []
        yield from words
        # A tag that a common word cannot have is the tagger's mistake, which should not cost the word its lemma.
        for word in words if rank < _COMMON_FORMS else ():
            mistaken = _MISTAKEN_FOR.get(word.tag, ()) if entries else ("AUX",) * (word.tag == "VERB")
            yield from (word._replace(tag=tag) for tag in mistaken if all(tag != entry.tag for entry in entries))


class _Record:
    """How often, in a treebank, simplemma's readings of each kind are right under each tag.

    The broad kind leaves out the lemma's ending. It gives the first estimate, which the narrower ones correct.
    """

    def __init__(self, lexicon: Lexicon, words: Iterable[TaggedWord]) -> None:
        self._trials: Counter[tuple[object, str]] = Counter()
        self._hits: Counter[tuple[object, str]] = Counter()
        for form, lemma, tag in {(word.form.lower(), word.lemma.lower(), word.tag) for word in words if word.lemma}:
            for reading in lexicon.readings.get(form, ()):
                kind = reading.kind(form)
                for key in (kind, kind[1:], (form[-2:], kind[-1])):
                    self._trials[key, tag] += 1
                    self._hits[key, tag] += lemma == reading.lemma

    def trust(self, kind: tuple[object, ...], ending: str, tag: str) -> float:
        """The chance that a reading of a form with this ending is right, or 0 if it is better left unused."""
        precision = self._precision(kind, tag, self._precision(kind[1:], tag, 0.5))
        likely = min(precision, self._precision((ending, kind[-1]), tag, precision)) > 0.5
        return precision if likely and self._share(kind, tag, self._share(kind[1:], tag, 1 / 3)) >= _FAIR_SHARE else 0

    def _precision(self, key: object, tag: str, prior: float) -> float:
        return (self._hits[key, tag] + prior) / (self._trials[key, tag] + 1)

    def _share(self, key: object, tag: str, prior: float) -> float:
        return (self._hits[key, tag] + prior) / (sum(self._trials[key, other] for other in _OPEN_TAGS) + 1)


def vetted(lexicon: Lexicon, word: TaggedWord) -> TaggedWord:
    """The word without its lemma if the lexicon knows its form and no such lemma: some treebanks' are automatic."""
    form, lemma = word.form.lower(), word.lemma.lower()
    if word.tag not in _OPEN_TAGS or form not in lexicon.readings or lemma in lexicon.lemmas:
        return word
    return word._replace(lemma="")


def _traits(form: str, readings: list[Headword], entries: list[TaggedWord]) -> tuple[str, ...]:
    def joined(values: Iterable[object]) -> str:
        return " ".join(sorted(set(map(str, values))))

    def ending(lemma: str) -> tuple[str, str]:
        cut, addition = edit(form, lemma)
        return (form[len(form) - cut :], addition) if cut + len(addition) <= 5 else ("*", addition[-1:])

    return (
        joined(word.tag for word in entries) + "/" + joined(reading.capital for reading in readings),
        joined(word.tag + word.inflection for word in entries),
        joined(ending(reading.lemma) for reading in readings),
        joined(reading.kind(form)[1:] for reading in readings),
        joined(reading.kind(form)[:3] for reading in readings if not entries),
        joined(reading.size for reading in readings),
    )


def _bucket(size: int) -> int:
    return size if size <= 6 else 4 + size.bit_length()
