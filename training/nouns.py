"""Rebuild each language's table of genders and numbers, and print how well it guesses nouns that it has not seen.

    python training/nouns.py DATA [LANG...]    writes src/webfoot/lang/data/LANG/nouns.npz

DATA is that of taggers.py.
"""

import argparse
import lzma
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from lexicons import german, german_nouns, lefff
from taggers import NON_COMMERCIAL

from webfoot.files import replacing
from webfoot.lang.facts import DATA, facts
from webfoot.lang.hashing import HashTable, Spellings
from webfoot.lang.learning.lemmas import decision_list
from webfoot.lang.model import packed
from webfoot.lang.nouns import NO_SINGULAR, NOMINATIVE_PLURAL, OTHER_PLURAL, SINGULAR, Nouns, ending_keys

LANGS = ("da", "de", "es", "fr", "it", "nl", "pl", "pt", "ru", "sv")
GENDERS = {"Masc": 1, "Fem": 2, "Neut": 3, "Com": 4, "m": 1, "f": 2, "n": 3}

Use = tuple[str, str, int, int]
"""A form, its lemma, the lemma's gender and the form's number."""


def treebank_uses(lang: str, data: Path) -> Iterator[Use]:
    for path in sorted(data.glob(f"treebanks/{lang}_*.conllu.xz")):
        lines = [] if path.name.startswith(NON_COMMERCIAL) else lzma.decompress(path.read_bytes()).decode().split("\n")
        for cells in (line.split("\t") for line in lines):
            if len(cells) == 10 and cells[3] == "NOUN" and cells[2] != "_":
                features = dict(pair.split("=") for pair in cells[5].split("|") if "=" in pair)
                cited = features.get("Case", "Nom") in ("Nom", "Acc") and features.get("Definite") != "Def"
                number = SINGULAR if features.get("Number") == "Sing" else NOMINATIVE_PLURAL if cited else OTHER_PLURAL
                gender = GENDERS.get(features.get("Gender", ""), 0)
                if features.get("Number") == "Ptan":
                    gender = NO_SINGULAR
                yield cells[1], cells[2].replace("_", ""), gender, number


def uses(lang: str, data: Path) -> Iterator[Use]:
    if lang == "de":
        for lemma, genders, forms in german_nouns():
            singular = set().union(*(words for case, words in forms.items() if case.endswith("singular")))
            gender = GENDERS.get(genders[:1], 0) if singular else NO_SINGULAR
            for form in sorted(set().union(*forms.values())):
                cited = form in forms.get("nominativ plural", ())
                yield (
                    form,
                    lemma,
                    gender,
                    SINGULAR if form in singular else NOMINATIVE_PLURAL if cited else OTHER_PLURAL,
                )
        gerunds = (word.form for word in german(data) if word.inflection == "gerund")
        yield from ((gerund, gerund, GENDERS["n"], SINGULAR) for gerund in gerunds)
        return
    if lang == "fr":
        nouns = (word for word in lefff(data) if word.tag == "NOUN" and word.form == word.lemma)
        yield from ((word.form, word.lemma, GENDERS.get(word.inflection[:1], 0), SINGULAR) for word in nouns)
    yield from treebank_uses(lang, data)


def commonest(pairs: Iterator[tuple[str, int]]) -> dict[str, int]:
    counts = defaultdict(Counter)
    for word, answer in pairs:
        counts[word.lower()][answer] += 1
    return {word: counts[word].most_common(1)[0][0] for word in sorted(counts)}


def table(answers: dict[str, int], salts: np.ndarray | int = 0) -> HashTable:
    keys, wanted = ending_keys(Spellings(list(answers)), salts), np.array(list(answers.values()), np.int64)
    return decision_list(keys, wanted, [wanted > 0] * len(keys), 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("langs", nargs="*", default=LANGS)
    arguments = parser.parse_args()
    for lang in arguments.langs:
        found, empty = list(uses(lang, arguments.data)), table({})
        genders = commonest((lemma, gender) for _, lemma, gender, _ in found if gender)
        unseen = dict(list(genders.items())[::10])
        guesses = Nouns(table({word: genders[word] for word in genders if word not in unseen}), empty).gender([*unseen])
        print(f"{lang}: {len(genders):,} nouns; {np.mean(guesses == list(unseen.values())):.1%} of a held-out tenth")
        inflected = [use for use in found if use[0].lower() != use[1].lower() and "agreement" in facts(lang)]
        numbers = commonest((form, number) for form, _, _, number in inflected)
        lemmas = {form.lower(): lemma.lower() for form, lemma, _, _ in inflected}
        by_gender = table(genders)
        by_number = table(numbers, Nouns(by_gender, empty).gender([lemmas[form] for form in numbers]))
        with replacing(DATA / lang / "nouns.npz") as partial, partial.open("wb") as file:
            np.savez_compressed(file, **packed("genders", by_gender), **packed("numbers", by_number))


if __name__ == "__main__":
    main()
