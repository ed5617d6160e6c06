"""Retrain the shipped taggers, or measure their recipe on held-out parts of the treebanks.

    python training/taggers.py DATA [LANG...]             writes src/webfoot/lang/data/LANG/model.npz
    python training/taggers.py DATA [LANG...] --measure   trains without the parts that it scores, and writes nothing

DATA holds `treebanks/LANG_NAME-PART.conllu.xz` and `lexicons/`, as credited in src/webfoot/lang/data/README.md.
German and Russian also need the packages of training/requirements.txt.
"""

import argparse
import lzma
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from lexicons import LEXICONS

from webfoot.files import replacing
from webfoot.formats.conllu import parse_treebank
from webfoot.lang.analyser import Analyser
from webfoot.lang.facts import DATA
from webfoot.lang.grammar import load_grammar
from webfoot.lang.languages import Languages
from webfoot.lang.learning.lexicon import Lexicon, gather_lexicon
from webfoot.lang.learning.model import learn_model
from webfoot.lang.learning.scoring import Accuracy, score
from webfoot.lang.learning.treebank import Sentence, SurfaceToken, TaggedWord
from webfoot.lang.model import save_model
from webfoot.lang.segmenters import EXTRAS

FOLDS = 3
# The parts that are scored: whole if their treebank has a comparable train part, else by cross-validation.
HELD_OUT = {
    "fr": ["fr_sequoia-dev"],
    "en": ["en_ewt-dev"],
    "it": ["it_markit-dev", "it_twittiro-dev"],
    "pt": ["pt_bosque-dev"],
    "pl": ["pl_pdb-dev"],
}
CROSS_VALIDATED = {
    "fr": ["fr_gsd-dev"],
    "de": ["de_gsd-dev"],
    "es": ["es_gsd-dev"],
    "nl": ["nl_alpino-dev", "nl_lassysmall-dev"],
    "da": ["da_ddt-dev"],
    "ru": ["ru_gsd-dev", "ru_taiga-dev"],
    "sv": ["sv_talbanken-dev"],
}
NON_COMMERCIAL = ("pl_pdb",)
"""These treebanks are scored, and never trained on."""
OUTDATED = ("nl_lassysmall2017-train", "da_ddtv1-train")


def lexicon_of(lang: str, data: Path) -> Lexicon:
    return gather_lexicon(lang, LEXICONS[lang](data) if lang in LEXICONS else ())


def treebanks(lang: str, data: Path) -> dict[str, list[Sentence]]:
    return {path.name.partition(".")[0]: read(path) for path in sorted(data.glob(f"treebanks/{lang}_*.conllu.xz"))}


def read(path: Path) -> list[Sentence]:
    """Dutch treebanks mark the parts of compounds and of separable verbs ("op_nemen"). Such lemmas are left out."""
    text = lzma.decompress(path.read_bytes()).decode()
    return parse_treebank(re.sub(r"(?m)^(\d+\t[^\t_]+\t)[^\t]+_[^\t]+", r"\1_", text), path.name)


def updated(old: list[Sentence], current: list[Sentence]) -> list[Sentence]:
    """Where a common word's usual tag has changed since the old treebank was made, give it today's."""
    before, now = usual_tags(old), usual_tags(current)

    def retagged(word: TaggedWord) -> TaggedWord:
        form = word.form.lower()
        return word._replace(tag=now[form]) if form in now and before.get(form) == word.tag else word

    return [
        Sentence(text, [token._replace(words=tuple(map(retagged, token.words))) for token in tokens])
        for text, tokens in old
    ]


def usual_tags(sentences: list[Sentence]) -> dict[str, str]:
    words = [(word.form.lower(), word.tag) for _, tokens in sentences for token in tokens for word in token.words]
    forms = Counter(form for form, _ in words)
    return {form: tag for (form, tag), count in Counter(words).items() if count >= max(5, 0.7 * forms[form])}


def headings(sentences: list[Sentence]) -> list[Sentence]:
    """Compounds alone, as in headings and queries. Without them, "wind turbines" reads as an order in English."""

    def nominal(token: SurfaceToken) -> bool:
        return len(token.words) == 1 and token.words[0].tag in ("ADJ", "NOUN")

    runs = (list(run) for _, tokens in sentences for chosen, run in groupby(tokens, nominal) if chosen)
    compounds = (run for run in runs if len(run) > 1 and run[-2].words[0].tag == run[-1].words[0].tag == "NOUN")
    return [Sentence(" ".join(token.form for token in run), run) for run in compounds]


def trained(lang: str, parts: dict[str, list[Sentence]], lexicon: Lexicon) -> Analyser:
    grammar = load_grammar(lang)
    parts = {name: part for name, part in parts.items() if not name.startswith(NON_COMMERCIAL)}
    current = [sentence for name, part in parts.items() if name not in OUTDATED for sentence in part]
    current += headings(current) if lang == "en" else []
    old = [sentence for name, part in parts.items() if name in OUTDATED for sentence in part]
    return Analyser(learn_model(lang, current + updated(old, current), lexicon, grammar), grammar)


def measure(lang: str, parts: dict[str, list[Sentence]], lexicon: Lexicon) -> Iterator[tuple[str, list[Accuracy]]]:
    """The accuracy of each scored part, fold by fold. Folds are runs of sentences, so documents seldom span two."""
    if names := HELD_OUT.get(lang):
        analyser = trained(lang, {name: part for name, part in parts.items() if name not in names}, lexicon)
        yield from ((name, [score(analyser, parts[name])]) for name in names)
    if names := CROSS_VALIDATED.get(lang):
        scores: dict[str, list[Accuracy]] = {name: [] for name in names}
        for fold in range(FOLDS):
            cuts = {name: [len(parts[name]) * end // FOLDS for end in (fold, fold + 1)] for name in names}
            rest = {name: parts[name][:start] + parts[name][end:] for name, (start, end) in cuts.items()}
            analyser = trained(lang, parts | rest, lexicon)
            for name, (start, end) in cuts.items():
                scores[name].append(score(analyser, parts[name][start:end]))
        yield from scores.items()


def pooled(folds: list[Accuracy]) -> Accuracy:
    words = sum(fold.words for fold in folds)
    means = (sum(getattr(fold, name) * fold.words for fold in folds) / words for name in ("tokens", "upos", "lemmas"))
    return Accuracy(words, *means)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("langs", nargs="*", default=sorted({*HELD_OUT, *CROSS_VALIDATED, *EXTRAS}))
    parser.add_argument("--measure", action="store_true")
    arguments = parser.parse_args()
    for lang in arguments.langs:
        if lang in EXTRAS:  # Nothing of ours is trained for them.
            for name, part in treebanks(lang, arguments.data).items() if arguments.measure else ():
                print(f"{name}, {score(Languages().analyser(lang), part)}", flush=True)
            continue
        parts, lexicon = treebanks(lang, arguments.data), lexicon_of(lang, arguments.data)
        if arguments.measure:
            for name, folds in measure(lang, parts, lexicon):
                print(f"{name}, {pooled(folds)}", flush=True)
        else:
            with replacing(DATA / lang / "model.npz") as partial:
                save_model(trained(lang, parts, lexicon).model, partial)


if __name__ == "__main__":
    main()
