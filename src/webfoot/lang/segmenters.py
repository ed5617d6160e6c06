"""Chinese and Japanese, whose words are cut and tagged by the libraries of the extras `zh` and `ja`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.util import find_spec

from webfoot.lang.facts import facts
from webfoot.lang.scripts import FULL_WIDTH_ENDS

Segmented = Iterator[tuple[str, str, str]]
"""The form, lemma and Universal tag of each word."""

# Sudachi refuses more than 48 kB at once.
_PIECE = re.compile(rf"[^\n{FULL_WIDTH_ENDS}]{{1,4000}}[{FULL_WIDTH_ENDS}]?|[{FULL_WIDTH_ENDS}]")
_TO_DO = ("する", "できる", "出来る")
_COUNTED = re.compile("([一二两三四五六七八九十几这那每])([个种座部条名位次项家年])")
_MODULES = {"zh": ("rjieba",), "ja": ("sudachipy", "sudachidict_core")}
EXTRAS = tuple(_MODULES)


@dataclass(frozen=True, slots=True)
class Segmenter:
    lang: str
    _cut: Callable[[str], Segmented]

    @classmethod
    def of(cls, lang: str) -> "Segmenter":
        return cls(lang, _jieba() if lang == "zh" else _sudachi())

    def words(self, text: str) -> Segmented:
        """The words of a text. Their forms, end to end, are all of it but the white space."""
        for piece in _PIECE.findall(text):
            for form, lemma, tag in self._cut(piece):
                if (parts := form.split()) == [form]:
                    yield form, lemma, tag
                else:
                    yield from ((part, part, tag) for part in parts)


def installed() -> tuple[str, ...]:
    """The languages whose extra is installed."""
    return tuple(lang for lang, modules in _MODULES.items() if all(map(find_spec, modules)))


def _inverted(lang: str, key: str) -> dict[str, str]:
    return {item: tag for tag, items in facts(lang)[key].items() for item in items.split()}


def _jieba() -> Callable[[str], Segmented]:
    import rjieba

    tags, words = _inverted("zh", "tags"), _inverted("zh", "words")

    def cut(text: str) -> Segmented:
        tag = ""
        for form, own in rjieba.tag(text):
            if counted := _COUNTED.fullmatch(form):  # A numeral or a demonstrative, and its classifier.
                yield counted[1], counted[1], words.get(counted[1], "NUM")
                form, tag = counted[2], "NOUN"
            elif form == "的" and tag in ("VERB", "ADJ", "AUX"):  # Here it ends a relative clause.
                tag = "SCONJ"
            elif any(map(str.isalnum, form)):
                tag = words.get(form) or tags.get(own) or tags.get(own[:1], "NOUN")
            else:
                tag = "PUNCT"
            yield form, form, tag

    return cut


def _sudachi() -> Callable[[str], Segmented]:
    from sudachipy import Dictionary, SplitMode

    tokenizer, tags, words = Dictionary().tokenizer(SplitMode.A), _inverted("ja", "tags"), _inverted("ja", "words")

    def cut(text: str) -> Segmented:
        morphemes = list(tokenizer.tokenize(text))
        classes = [morpheme.part_of_speech() for morpheme in morphemes]
        lemmas = [morpheme.dictionary_form() for morpheme in morphemes]
        before = ""
        for morpheme, own, lemma, following in zip(morphemes, classes, lemmas, [*lemmas[1:], ""], strict=False):
            tag = tags.get("-".join(own[:3])) or tags.get("-".join(own[:2])) or tags.get(own[0], "X")
            tag = words.get(f"{lemma}/{own[1]}", tag)
            # Universal Dependencies reads a noun before "to do" as the verb, and one before "na" as an adjective.
            if "サ変" in own[2] and following in _TO_DO:
                tag = "VERB"
            elif "形状詞" in own[2] and following == "だ":
                tag = "ADJ"
            elif own[1] == "非自立可能" and lemma in _TO_DO and before == "VERB":
                tag = "AUX"
            before = tag
            yield morpheme.surface(), lemma, tag

    return cut
