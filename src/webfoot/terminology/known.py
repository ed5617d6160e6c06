"""Terms that the user knows already, and wants left out."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from webfoot.lang.keys import WordKeys, folded
from webfoot.lang.languages import Languages
from webfoot.terminology.description import term_keys


class Known:
    """Matches a term by any of its forms, or by the lemmas of an entry, so one entry drops all the variants."""

    def __init__(self, entries: Iterable[str], languages: Languages) -> None:
        self._entries = [" ".join(entry.split()) for entry in entries if any(map(str.isalnum, entry))]
        self._spellings = set(folded(self._entries))
        self._languages = languages
        self._keys: dict[str, set[int]] = {}

    def holds(self, term: Mapping[str, Any]) -> bool:
        if not self._entries:
            return False
        if term["lang"] not in self._keys:
            self._keys[term["lang"]] = self._analysed(term["lang"])
        if term["term_id"] in self._keys[term["lang"]]:
            return True
        return not self._spellings.isdisjoint(folded([term["lemma"], term["term"], *term["other_forms"]]))

    def _analysed(self, lang: str) -> set[int]:
        analysis = self._languages.analyser(lang).analyse(self._entries)
        return set(
            term_keys(analysis, WordKeys.of(analysis.lemmas), analysis.documents[:-1], analysis.documents[1:]).tolist()
        )


def loose_pattern(text: str) -> str:
    """An RE2 pattern that finds `text` whatever its accents, apostrophes and hyphens.

    >>> bool(re.search(loose_pattern("main d'oeuvre eolienne"), "main-d’œuvre éolienne"))
    True
    """
    bare = "".join(sign for sign in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(sign))
    pieces = re.findall("oe|ae|ss|.", bare.replace("œ", "oe").replace("æ", "ae").replace("ß", "ss"), re.DOTALL)
    return "".join(map(_loose, pieces))


def _loose(piece: str) -> str:
    if ligature := {"oe": "œ", "ae": "æ", "ss": "ß"}.get(piece):
        return f"(?:{ligature}|{_loose(piece[0])}{_loose(piece[1])})"
    if signs := next((group for group in ("'’‘ʼ", "- \xa0") if piece in group), None):
        return f"[{signs}]"
    return f"[{piece}{_accented().get(piece, '')}][\u0300-\u036f]*" if piece.isalpha() else re.escape(piece)


@cache
def _accented() -> dict[str, str]:
    """The accented forms of each Latin, Greek and Cyrillic letter."""
    found = defaultdict(str, {"o": "ø", "l": "ł", "d": "đ"})
    for letter in map(chr, (*range(0xC0, 0x500), *range(0x1E00, 0x2000))):
        found[unicodedata.normalize("NFD", letter)[0]] += letter * letter.isalpha()
    return found
