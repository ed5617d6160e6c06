"""Which languages can be analysed, and with which files: the shipped ones, or the user's own."""

import logging
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from webfoot.errors import UsageError
from webfoot.lang.analyser import Analyser
from webfoot.lang.analysis import Analysis
from webfoot.lang.batching import BATCH, batches
from webfoot.lang.excerpts import Excerpt, relocated
from webfoot.lang.facts import DATA, languages_with
from webfoot.lang.given import given_analysis, placed
from webfoot.lang.grammar import load_grammar
from webfoot.lang.identify import UNKNOWN
from webfoot.lang.model import load_model
from webfoot.lang.segmenters import EXTRAS, Segmenter, installed

SHIPPED = languages_with("model.npz")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Languages:
    """The shipped languages, and the user's model and grammar files by language. It is cheap to send to a worker."""

    models: Mapping[str, Path] = field(default_factory=dict)
    grammars: Mapping[str, Path] = field(default_factory=dict)
    extras: tuple[str, ...] = field(default_factory=installed)
    """The languages that an installed extra tags."""

    @classmethod
    def of(cls, lang: str | None = None, model: Path | None = None, grammar: Path | None = None) -> "Languages":
        """Read the options `--lang`, `--model` and `--grammar`, and check that they work together."""
        lang = lang or (load_model(model).lang if model else None)
        if lang is None:
            if grammar:
                raise UsageError(f"Say which language {grammar} is for, with --lang.")
            return cls()
        languages = cls({lang: model} if model else {}, {lang: grammar} if grammar else {})
        languages.analyser(lang)
        return languages

    def __contains__(self, lang: object) -> bool:
        """Whether the language gets tags."""
        return lang in SHIPPED or lang in self.models or lang in self.extras

    def require(self, lang: str | None) -> None:
        """Refuse a declared language that would get no tags."""
        if lang and lang not in self:
            raise UsageError(
                f'There is no model for the language "{lang}". Webfoot ships {", ".join(SHIPPED)}. {_mends([lang])}'
            )

    def untagged(self, documents: Iterable[Sequence[str]], only: Sequence[str] = ()) -> list[str]:
        """Each language without a model, once for each document in whose paragraphs' languages it is."""
        held = (lang for langs in documents for lang in dict.fromkeys(langs))
        return [lang for lang in held if lang not in self and (lang in only or not only)]

    def analyser(self, lang: str) -> Analyser:
        """The analyser of any language. A process loads each once, and again if one of its files changes."""
        model = self.models.get(lang) or (DATA / lang / "model.npz" if lang in SHIPPED else None)
        grammar = self.grammars.get(lang)
        stamps = tuple((path.stat().st_mtime_ns, path.stat().st_size) for path in (model, grammar) if path)
        return _loaded(lang, model, grammar, lang in self.extras, stamps)

    def analyse(
        self,
        texts: Sequence[str],
        langs: Sequence[Sequence[str]],
        only: Container[str] | None = None,
        size: int = BATCH,
        tags: Sequence[str | None] = (),
    ) -> Iterator[tuple[list[int], Analysis]]:
        """Analyse texts in batches of one language, each with the indexes of its texts.

        `langs` has the language of each paragraph of each text. A text in several is in a batch of each, which has the
        tokens of those paragraphs alone, at their offsets in the whole text. `only` names the languages to analyse.
        `tags` has, for each text, what another tool made of it or None; see `given.placed`.
        """
        holders: dict[str, list[int]] = {}
        for index, held in enumerate(langs):
            for lang in set(held):
                holders.setdefault(lang, []).append(index)
        for lang in sorted(lang for lang in holders if only is None or lang in only):
            analyser = self.analyser(lang)
            for batch in batches(holders[lang], lambda index: len(texts[index]), size):
                own = {index: Excerpt.of(texts[index], langs[index], lang) for index in batch}
                given = {
                    index: found
                    for index in batch
                    if tags and (its := tags[index]) and (found := placed(own[index].text, its))
                }
                for is_given, run in groupby(batch, given.__contains__):
                    rows = list(run)
                    if is_given:
                        analysis = given_analysis([given[index] for index in rows], lang, analyser.grammar)
                    else:
                        analysis = analyser.analyse([own[index].text for index in rows])
                    yield rows, relocated(analysis, [own[index] for index in rows])


@lru_cache(maxsize=32)
def _loaded(lang: str, path: Path | None, grammar: Path | None, segmented: bool, _stamps: object) -> Analyser:
    if path is None:
        return Analyser(Segmenter.of(lang) if segmented else lang, load_grammar(lang, grammar))
    model = load_model(path)
    if model.lang != lang:
        raise UsageError(f'{path} is a model for the language "{model.lang}", not "{lang}".')
    return Analyser(model, load_grammar(lang, grammar))


def report_untagged(counts: Mapping[str, int]) -> None:
    """Warn of the documents whose words got no tags, given their number by language."""
    if counts:
        listed = ", ".join(f"{lang} {count:,}" for lang, count in Counter(counts).most_common())
        _log.warning("Documents left untagged, as no model has their language: %s. %s", listed, _mends(counts))


def _mends(langs: Container[str]) -> str:
    mends = [f'In the checkout, `pip install ".[{lang}]"` adds {lang}.' for lang in EXTRAS if lang in langs]
    mends += ["Declare the language of short texts with --lang."] if UNKNOWN in langs else []
    return " ".join([*mends, "`webfoot train-tagger` makes models."])
