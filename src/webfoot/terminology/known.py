"""Terms that the user knows already, and wants left out."""

from collections.abc import Iterable, Mapping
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
        return not self._spellings.isdisjoint(folded([term["lemma"], *term["variants"]]))

    def _analysed(self, lang: str) -> set[int]:
        analysis = self._languages.analyser(lang).analyse(self._entries)
        return set(
            term_keys(analysis, WordKeys.of(analysis.lemmas), analysis.documents[:-1], analysis.documents[1:]).tolist()
        )
