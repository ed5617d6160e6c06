"""The words of a language, from simplemma's dictionary and from tagged lexicons, boiled down to classes.

simplemma takes up to a second and 110 MB to load a language. It is read here, at training time, and a model keeps only
a hash and a class for each of the commoner forms.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from webfoot.lang.features import Dictionary
from webfoot.lang.hashing import Spellings, Table, mix
from webfoot.lang.learning.treebank import Word, edit

MOST_FORMS = 250_000
# simplemma's lemma is trusted under a tag that has this share of the treebank's words of the same paradigm.
_FAIR_SHARE = 0.2
_OPEN_TAGS = ("NOUN", "ADJ", "VERB")
_TRAITS = 6


class Reading(NamedTuple):
    """An entry of simplemma, which has no tags. The size of the lemma's paradigm hints at one."""

    lemma: str
    capital: bool
    size: int

    @property
    def paradigm(self) -> tuple[str, bool, int]:
        return self.lemma[-2:], self.capital, self.size


@dataclass(frozen=True, slots=True)
class Lexicon:
    """By lower-case form, the commonest first: simplemma's readings, and the entries of tagged lexicons."""

    forms: list[str]
    readings: dict[str, list[Reading]]
    entries: dict[str, list[Word]]


def gather_lexicon(lang: str, tagged: Iterable[Word] = ()) -> Lexicon:
    """simplemma's words, if it knows the language, and the `tagged` ones."""
    lemmas = _simplemma(lang)
    sizes = Counter(lemmas.values())
    readings, entries = defaultdict(list), defaultdict(list)
    for form, lemma in lemmas.items():
        readings[form.lower()].append(Reading(lemma.lower(), lemma[:1].isupper(), _bucket(sizes[lemma])))
    for word in tagged:
        entries[word.form.lower()].append(word)
    frequency = _frequencies(lang)

    def rank(form: str) -> tuple[float, float, str]:
        lemma = (readings.get(form) or entries[form])[0].lemma
        return -frequency.get(form.casefold(), 0), -frequency.get(lemma.casefold(), 0), form

    forms = sorted((form for form in readings.keys() | entries.keys() if " " not in form), key=rank)[:MOST_FORMS]
    for choices in entries.values():
        choices.sort(key=lambda word: -frequency.get(word.lemma.casefold(), 0))
    return Lexicon(forms, {form: readings.get(form, []) for form in forms}, {form: entries[form] for form in forms})


def build_dictionary(lexicon: Lexicon) -> Dictionary:
    """Forms that have all their traits in common are one class."""
    traits = [_traits(form, lexicon.readings[form], lexicon.entries[form]) for form in lexicon.forms]
    numbers = {key: number for number, (key, _) in enumerate(Counter(traits).most_common(), 1)}
    hashed = [[zlib.crc32(trait.encode()) for trait in key] for key in numbers]
    classes = Table.of(mix(Spellings(lexicon.forms).whole(), 0), np.array([numbers[key] for key in traits], np.int32))
    return Dictionary(classes, np.array([[0] * _TRAITS, *hashed], np.uint32))


def lemmatised(lexicon: Lexicon, words: Iterable[Word]) -> Iterator[Word]:
    """Each form with a lemma for each tag that it may have. The treebank's `words` tell which tags a paradigm has."""
    tags: dict[object, Counter[str]] = defaultdict(Counter)
    for form, lemma, tag in {(word.form.lower(), word.lemma.lower(), word.tag) for word in words}:
        for reading in lexicon.readings.get(form, ()):
            if tag in _OPEN_TAGS and lemma in (reading.lemma, ""):
                tags[reading.paradigm][tag] += 1
                tags[reading.paradigm[1:]][tag] += 1
    likely = {
        paradigm: [tag for tag in _OPEN_TAGS if counts[tag] >= _FAIR_SHARE * counts.total()]
        for paradigm, counts in tags.items()
        if counts.total() >= 3
    }
    for form in lexicon.forms:
        readings, entries = lexicon.readings[form], lexicon.entries[form]
        yield from (word for word in entries if word.tag in _OPEN_TAGS)
        for reading in () if entries else readings:
            for tag in likely.get(reading.paradigm) or likely.get(reading.paradigm[1:], ()):
                yield Word(form, reading.lemma, tag)


def _traits(form: str, readings: list[Reading], entries: list[Word]) -> tuple[str, ...]:
    def joined(values: Iterable[object]) -> str:
        return " ".join(sorted(set(map(str, values))))

    def ending(lemma: str) -> tuple[str, str]:
        cut, addition = edit(form, lemma)
        return (form[len(form) - cut :], addition) if cut + len(addition) <= 5 else ("*", addition[-1:])

    return (
        joined(word.tag for word in entries) + "/" + joined(reading.capital for reading in readings),
        joined(word.tag + word.inflection for word in entries),
        joined(ending(reading.lemma) for reading in readings),
        joined((reading.capital, reading.size, reading.lemma == form) for reading in readings),
        joined(reading.paradigm for reading in readings if not entries),
        joined(reading.size for reading in readings),
    )


def _bucket(size: int) -> int:
    return size if size <= 6 else 4 + size.bit_length()


def _simplemma(lang: str) -> dict[str, str]:
    from simplemma.strategies import DefaultDictionaryFactory

    try:
        return dict(DefaultDictionaryFactory().get_dictionary(lang))
    except ValueError:
        return {}


def _frequencies(lang: str) -> dict[str, float]:
    import wordfreq

    return wordfreq.get_frequency_dict(lang) if lang in wordfreq.available_languages() else {}
