"""What search knows of a language's words: stems, function words, inflections and the parts of compounds.

The facts are in `lang/data/<code>/search.toml`. A language that has none still gets its Snowball stems, if any.
"""

import hashlib
import threading
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import Stemmer

from webfoot.lang.compounds import compound_parts
from webfoot.lang.facts import DATA, languages_with
from webfoot.search.words import fold

KEY_BYTES = 24
_LONGEST_WORD = 64
_SHORTEST_BASE = 2
_MOST_REMEMBERED = 200_000


class SearchKeys(NamedTuple):
    """A word as the index knows it. Each key begins with the language's code."""

    form: bytes
    """The word without capitals or accents."""
    stem: bytes
    parts: tuple[bytes, ...]
    """The stems of its parts, if it is a closed compound."""
    is_content: bool
    """False for a function word."""


class Morphology:
    """
    >>> french = morphology("fr")
    >>> [french.keys(word).stem for word in ("Éoliennes", "eolienne", "évaluées", "evaluer")]
    [b'fr:eolien', b'fr:eolien', b'fr:evalu', b'fr:evalu']
    >>> "chevaux" in french.inflections("cheval"), french.keys("les").is_content
    (True, False)
    """

    def __init__(self, lang: str) -> None:
        facts: dict[str, Any] = {}
        if lang in languages_with("search.toml"):
            facts = tomllib.loads((DATA / lang / "search.toml").read_text(encoding="utf-8"))
        self._lang, self._lock = lang, threading.Lock()
        self._function_words = set(_fold_each(facts.get("function_words", "")))
        self._paradigms = [_fold_each(paradigm) for paradigm in facts.get("paradigms", ())]
        self._endings = tuple(ending.lstrip("-") for paradigm in self._paradigms for ending in paradigm)
        endings = sorted(facts.get("accented_endings", "").split(), key=len, reverse=True)
        self._accented = {fold(ending): ending for ending in endings}
        self._bare_endings = tuple(self._accented)
        try:
            self._snowball = Stemmer.Stemmer({"nb": "no", "nn": "no"}.get(lang, lang), 0).stemWord
        except KeyError:
            self._snowball = str
        self.keys = lru_cache(_MOST_REMEMBERED)(self._keys)

    def key(self, text: str) -> bytes:
        """Keys have a fixed size and sort by their beginnings, so a long one ends in a hash."""
        key = f"{self._lang}:{text}".encode()
        return key if len(key) <= KEY_BYTES else key[: KEY_BYTES - 8] + hashlib.sha256(key).hexdigest()[:8].encode()

    def parts(self, word: str) -> list[str]:
        """The parts of a closed compound; none for another word."""
        parts = compound_parts(word[:_LONGEST_WORD], self._lang)
        return parts if len(parts) > 1 else []

    def inflections(self, word: str) -> Iterator[str]:
        """What the word's other number or gender might be, by its ending. Most of these guesses are no words."""
        word = fold(word)
        if not word.endswith(self._endings):
            return
        for paradigm in self._paradigms:
            for ending in paradigm:
                if ending == word:
                    yield from (other for other in paradigm if other[0] != "-")
                elif ending[0] == "-" and word[_SHORTEST_BASE:].endswith(ending[1:]):
                    base = word.removesuffix(ending[1:])
                    yield from (base + other[1:] for other in paradigm if len(base) > _SHORTEST_BASE or other != "-")

    def _keys(self, word: str) -> SearchKeys:
        form = fold(word[:_LONGEST_WORD])
        if form in self._function_words:  # Each has a stem of its own: "pare" must not find "par".
            return SearchKeys(self.key(form), self.key(f"{form} "), (), False)
        parts = tuple(self._stem(fold(part)) for part in self.parts(word))
        return SearchKeys(self.key(form), self._stem(form), parts, True)

    def _stem(self, form: str) -> bytes:
        """Accents go first, so that a word has one stem however it is typed. A few endings get theirs back."""
        if form[2:].endswith(self._bare_endings):
            ending = next(filter(form[2:].endswith, self._bare_endings))
            form = form.removesuffix(ending) + self._accented[ending]
        with self._lock:  # A stemmer has state.
            return self.key(fold(self._snowball(form)))


def _fold_each(words: str) -> list[str]:
    return list(map(fold, words.split()))


@lru_cache(maxsize=64)
def morphology(lang: str) -> Morphology:
    return Morphology(lang)
