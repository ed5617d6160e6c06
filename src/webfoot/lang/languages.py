"""Which languages can be analysed, and with which files: the shipped ones, or the user's own."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from webfoot.errors import UsageError
from webfoot.lang.analyser import Analyser
from webfoot.lang.analysis import Analysis
from webfoot.lang.batching import BATCH, batches
from webfoot.lang.facts import DATA, languages_with
from webfoot.lang.grammar import load_grammar
from webfoot.lang.identify import UNKNOWN
from webfoot.lang.model import load_model

SHIPPED = languages_with("model.npz")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Languages:
    """The shipped languages, and the user's model and grammar files by language. It is cheap to send to a worker."""

    models: Mapping[str, Path] = field(default_factory=dict)
    grammars: Mapping[str, Path] = field(default_factory=dict)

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
        return lang in SHIPPED or lang in self.models

    def analyser(self, lang: str) -> Analyser:
        """A process loads each analyser once, and again if one of its files changes."""
        if lang not in self:
            raise UsageError(
                f'There is no model for the language "{lang}". Webfoot ships {", ".join(SHIPPED)}; '
                "`webfoot train-tagger` makes others."
            )
        model, grammar = self.models.get(lang, DATA / lang / "model.npz"), self.grammars.get(lang)
        stamps = tuple((path.stat().st_mtime_ns, path.stat().st_size) for path in (model, grammar) if path)
        return _loaded(lang, model, grammar, stamps)

    def analyse(
        self, texts: Sequence[str], langs: Sequence[str], size: int = BATCH
    ) -> Iterator[tuple[list[int], Analysis]]:
        """Analyse texts in any languages, in batches of one language, each with the indexes of its texts.

        Texts in a language without a model are left out.
        """
        for lang in sorted(lang for lang in set(langs) if lang in self):
            analyser = self.analyser(lang)
            for batch in batches((i for i, other in enumerate(langs) if other == lang), lambda i: len(texts[i]), size):
                yield batch, analyser.analyse([texts[index] for index in batch])


@lru_cache(maxsize=16)
def _loaded(lang: str, path: Path, grammar: Path | None, _stamps: object) -> Analyser:
    model = load_model(path)
    if model.lang != lang:
        raise UsageError(f'{path} is a model for the language "{model.lang}", not "{lang}".')
    return Analyser(model, load_grammar(lang, grammar))


def report_untagged(counts: Mapping[str, int]) -> None:
    """Warn of the documents that were left out, given their number by language."""
    if counts:
        listed = ", ".join(f"{lang} {count:,}" for lang, count in Counter(counts).most_common())
        mend = "Declare the language of short texts with --lang. " if UNKNOWN in counts else ""
        _log.warning(
            "Documents left untagged, as no model has their language: %s. %s`webfoot train-tagger` makes models.",
            listed,
            mend,
        )
