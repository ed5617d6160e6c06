"""The tagged lexicons that some languages learn from, beside simplemma's dictionary."""

import csv
import lzma
import re
from collections.abc import Iterator, Mapping
from importlib.resources import files
from itertools import chain, islice
from pathlib import Path

from webfoot.lang.dictionaries import lemma_dictionary
from webfoot.lang.general import listed_words
from webfoot.lang.learning.treebank import TaggedWord

LEFFF_TAGS = {
    "v": "VERB", "nc": "NOUN", "adj": "ADJ", "np": "PROPN", "adv": "ADV", "prep": "ADP",
    "csu": "SCONJ", "coo": "CCONJ", "det": "DET", "pro": "PRON", "pres": "INTJ",
}  # fmt: skip
PREFIXES = (
    " ab an auf aus be bei dar durch ein emp ent er fest fort frei her heraus herunter hervor hin hinzu mit nach statt"
    " teil um unter über ver vor weg weiter wider wieder zer zu zurück zusammen"
)
STRONG_VERBS = """
    gebacken:backen gefohlen:fehlen gebissen:beißen geborgen:bergen gebogen:biegen geboten:bieten gebunden:binden
    gebeten:bitten geblasen:blasen geblieben:bleiben gebraten:braten gebrochen:brechen gebrannt:brennen
    gebracht:bringen gedacht:denken gedorben:derben gedrungen:dringen gegessen:essen gefahren:fahren gefallen:fallen
    gefangen:fangen gefunden:finden geflogen:fliegen geflohen:fliehen geflossen:fließen gefressen:fressen
    gefroren:frieren gegeben:geben gegangen:gehen gegolten:gelten gegossen:gießen geglichen:gleichen gegraben:graben
    gegriffen:greifen gehalten:halten gehangen:hängen gehoben:heben geholfen:helfen gekannt:kennen geklungen:klingen
    gekommen:kommen geladen:laden gelassen:lassen gelaufen:laufen gelitten:leiden geliehen:leihen gelesen:lesen
    gelegen:liegen geloren:lieren gelogen:lügen gemieden:meiden gemessen:messen genommen:nehmen genannt:nennen
    geraten:raten gerieben:reiben gerissen:reißen geritten:reiten gerungen:ringen gerufen:rufen geschaffen:schaffen
    geschieden:scheiden geschienen:scheinen geschoben:schieben geschossen:schießen geschlafen:schlafen
    geschlagen:schlagen geschliffen:schleifen geschlossen:schließen geschmolzen:schmelzen geschnitten:schneiden
    geschrieben:schreiben geschritten:schreiten geschwiegen:schweigen geschwunden:schwinden gesehen:sehen
    gesandt:senden gesungen:singen gesunken:sinken gesessen:sitzen gesprochen:sprechen gesprungen:springen
    gestochen:stechen gestanden:stehen gestohlen:stehlen gestiegen:steigen gestorben:sterben gestoßen:stoßen
    gestrichen:streichen gestritten:streiten getragen:tragen getroffen:treffen getrieben:treiben getreten:treten
    getrunken:trinken getrogen:trügen getan:tun gewachsen:wachsen gewaschen:waschen gewichen:weichen gewiesen:weisen
    gewandt:wenden geworben:werben geworfen:werfen gewogen:wiegen gewunden:winden gezogen:ziehen gezwungen:zwingen
"""
OPENCORPORA_TAGS = {
    "NOUN": "NOUN", "ADJF": "ADJ", "ADJS": "ADJ", "COMP": "ADJ", "VERB": "VERB", "INFN": "VERB", "PRTF": "VERB",
    "PRTS": "VERB", "GRND": "VERB", "NUMR": "NUM", "ADVB": "ADV", "PRED": "ADV", "NPRO": "PRON", "PREP": "ADP",
    "CONJ": "SCONJ", "PRCL": "PART", "INTJ": "INTJ",
}  # fmt: skip
AGID_TAGS = {"N": "NOUN", "V": "VERB", "A": "ADJ"}


def lefff(data: Path) -> Iterator[TaggedWord]:
    """Lefff's entries, with the treebanks' lemmas: "kg" (not "kilogramme"), "amie" (not "ami"), "forcé"."""
    with lzma.open(data / "lexicons/fr_lefff-3.4.mlex.xz", "rt", encoding="utf-8") as lines:
        entries = [line.rstrip("\n").split("\t") for line in lines]
    singulars = {(category, lemma, morphology): form for form, category, lemma, morphology in entries}
    for form, category, lemma, morphology in entries:
        if category == "nc" and len(form) <= 3 < len(lemma) and len(lemma) > len(form) + 1:
            lemma = form
        elif category == "nc" and morphology in ("fs", "fp") and (category, lemma, "ms") in singulars:
            lemma = singulars.get((category, lemma, "fs"), lemma)
        elif category == "adj" and morphology.startswith("K"):
            lemma = singulars.get((category, lemma, "Kms")) or singulars.get((category, lemma, "Km"), lemma)
        if tag := LEFFF_TAGS.get(category):
            # Of a finite verb only the person and the number tell anything about its neighbours.
            yield TaggedWord(form, lemma, tag, re.sub(r"[PFIJCYST]", "", morphology))


def agid(data: Path) -> Iterator[TaggedWord]:
    with lzma.open(data / "lexicons/en_agid-4.txt.xz", "rt", encoding="utf-8") as lines:
        for line in lines:
            entry, _, inflections = line.strip().partition(": ")
            lemma, category = entry.split()
            if tag := AGID_TAGS.get(category):
                tag = "PROPN" if lemma[0].isupper() else tag
                yield TaggedWord(lemma, lemma, tag)
                slots = re.sub(r"\{.*?\}", "", inflections).split("|")
                for place, slot in enumerate(slots, -len(slots)):
                    for form in re.findall(r"([A-Za-z']+)(?![\w'~<!?])", slot):
                        yield TaggedWord(form, lemma, tag, str(place))


def german_nouns() -> Iterator[tuple[str, str, dict[str, set[str]]]]:
    """Wiktionary's common nouns: the lemma, its genders, and its forms under "nominativ plural" and the like."""
    with files("german_nouns").joinpath("nouns.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["pos"] == "Substantiv" and row["lemma"].replace("-", "").isalpha():
                forms: dict[str, set[str]] = {}
                for column, form in row.items():
                    if form and (case := re.match(r"\w+ (singular|plural)", column)):
                        forms.setdefault(case[0], set()).add(form)
                if forms:
                    yield row["lemma"], "".join(row[name] for name in row if name.startswith("genus")), forms


def wiktionary() -> Iterator[TaggedWord]:
    """The forms of German nouns. "Regeln" is the plural of "Regel" far more often than the noun of "regeln"."""
    nouns = list(german_nouns())
    plurals = {form for lemma, _, forms in nouns for form in forms.get("dativ plural", ()) if form != lemma}
    rates = dict(listed_words("de"))
    for lemma, gender, forms in nouns:
        # An obsolete noun must not claim a loan word's forms: "Volum" and "Volumes".
        uses = [rates.get(form.casefold(), 0) for words in forms.values() for form in words]
        if 30 * rates.get(lemma.casefold(), 1e-8) > max(uses) and not (
            gender == "n" and lemma in plurals and "nominativ plural" not in forms
        ):
            yield from (TaggedWord(form, lemma, "NOUN", gender[:1]) for form in sorted(set().union(*forms.values())))


def german_adjectives(known: Mapping[str, str]) -> Iterator[TaggedWord]:
    """Only an adjective has a form in -em. That of a participle keeps the participle as its lemma."""
    for stem in (form[:-2] for form in known if form.endswith("em") and form.islower() and form[:-1] + "r" in known):
        lemma = known[stem + "em"].lower()
        lemma = stem if lemma.endswith("n") and lemma + "em" not in known else lemma
        yield from (TaggedWord(stem + end, lemma, "ADJ", end) for end in ("", "e", "em", "en", "er", "es"))


def german_verbs(known: Mapping[str, str]) -> Iterator[TaggedWord]:
    """simplemma gives a form one lemma, and lists most participles as adjectives. So the regular forms are added."""
    verbs = {lemma for form, lemma in known.items() if form.endswith("st") and re.fullmatch("[a-zäöüß]+[elr]n", lemma)}
    verbs = {verb for verb in verbs if verb + "em" not in known}
    for form, lemma in known.items():
        inflected = re.fullmatch("(.+(?:t|en|nd))e[mnrs]?", form)
        if lemma in verbs and form.islower() and not (inflected and "ge" in form and inflected[1] + "em" in known):
            yield TaggedWord(form, lemma, "VERB", "finite")
    prefixes, strong = PREFIXES.split(" "), dict(pair.split(":")[::-1] for pair in STRONG_VERBS.split())
    for verb in sorted(verbs):
        stem = re.sub("e?n$", "", verb)
        weak = stem + ("et" if stem.endswith(("d", "t")) else "t")
        forms = {verb: "infinitive", stem + "e": "finite", weak + "e": "finite", weak + "en": "finite", weak: "t"}
        for prefix in filter(verb.startswith, prefixes):
            participle = strong.get(verb.removeprefix(prefix)) or "ge" + weak.removeprefix(prefix)
            forms |= dict.fromkeys([prefix + participle, *[prefix + participle[2:]] * bool(prefix)], "participle")
        yield from (TaggedWord(form, verb, "VERB", kind) for form, kind in forms.items() if form in known)


def german(_data: Path) -> Iterator[TaggedWord]:
    known, nouns = dict(lemma_dictionary("de")), list(wiktionary())
    verbs, taken = list(german_verbs(known)), {noun.form.lower() for noun in nouns}
    # Any infinitive is a neuter noun.
    gerunds = sorted({verb.lemma.capitalize() for verb in verbs if verb.lemma not in taken})
    return chain(nouns, german_adjectives(known), verbs, (TaggedWord(one, one, "NOUN", "gerund") for one in gerunds))


def opencorpora(_data: Path) -> Iterator[TaggedWord]:
    """The commonest Russian forms, as OpenCorpora's dictionary reads them."""
    from pymorphy3 import MorphAnalyzer

    analyser = MorphAnalyzer()
    for form, _ in islice(listed_words("ru"), 200_000):
        for parse in analyser.parse(form) if analyser.word_is_known(form) else ():
            own, grammemes = str(parse.tag.POS), set(parse.tag.grammemes)
            if (tag := OPENCORPORA_TAGS.get(own)) and parse.score > 0.01:
                tag = "PROPN" if grammemes & {"Name", "Surn", "Patr", "Geox", "Orgn"} else tag
                lemma = parse.normal_form if "ё" in form else parse.normal_form.replace("ё", "е")
                yield TaggedWord(form, lemma, "DET" if "Apro" in grammemes else tag, own + "!" * (parse.score > 0.3))


LEXICONS = {"fr": lefff, "en": agid, "de": german, "ru": opencorpora}
