"""Simple queries: words, with the wildcards `*` and `?`, and alternatives between `|`.

Words match whatever their case, and however the tokeniser has cut them: "wind farm", "wind-farm" and "windfarm" find
each other. So a query is not tokenised. Any stretch of its letters that is a word of the corpus becomes a slot.
"""

import re
from collections import defaultdict
from functools import cached_property, reduce
from itertools import accumulate

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.errors import UsageError
from webfoot.lang.analysis import Flags, Ints, tagged
from webfoot.lang.automaton import IMPOSSIBLE, Fragment
from webfoot.lang.grammar import load_grammar
from webfoot.lang.keys import folded, lowered
from webfoot.lang.scripts import UNSPACED
from webfoot.queries.attributes import matching
from webfoot.queries.index import PROSE, TokenIndex
from webfoot.queries.matching import TokenPattern
from webfoot.selection import escaped

_CLOSED = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ", "PUNCT", "X")
"""Tags of words that make no compounds: "demain" is not "de main". Without a model, nothing tells which do."""
_SHORTEST_PART = 3
_MOST_GUESSERS = 3
_WILDCARD = re.compile(r"(?<!\\)[*?]")
_REGULAR_EXPRESSION = re.compile(r"(?<!\\)\.[*+]|\\[wdbsp]|^\^|\w\$$|\{\d|\([^()]*(?<!\\)\||\)[?*+]")
_CUT = re.compile(rf"(?=[\W_{UNSPACED}]|\w')|(?<=[\W_{UNSPACED}])|(?<=\d)(?=\D)")
"""Where a tokeniser may part characters that touch."""


class SimpleQuery:
    """A parsed query. Its words match in any inflection unless `exact`; those with a wildcard match as written."""

    def __init__(self, text: str, exact: bool = False) -> None:
        if found := _REGULAR_EXPRESSION.search(text):
            raise UsageError(
                f'In the query, "{found[0]}" at character {found.start() + 1} belongs to a regular expression. '
                'Write config* or serveur|client, or use CQL: [word="config.*"]. A backslash makes a sign plain.'
            )
        self._exact = exact
        marked = re.sub(r"(?<!\S)\?(?![^\s|])", r"\\?", text.strip().strip('"“”'))  # French writes "pourquoi ?".
        self._options = [lowered(one.split()) for one in re.split(r"(?<!\\)\|", marked)]
        if not all(any(map(str.isalnum, "".join(words))) for words in self._options):
            part = "A side of | in the" if len(self._options) > 1 else "The"
            raise UsageError(f'{part} phrase "{text[:40]}" holds no word. Give one or more, such as "wind farm".')

    def pattern(self, index: TokenIndex) -> TokenPattern:
        builder = _PatternBuilder(index, self._exact)
        for words in self._options:
            builder.add(words)
        return builder.pattern


class _PatternBuilder:
    def __init__(self, index: TokenIndex, exact: bool) -> None:
        self._index, self._exact, self.pattern = index, exact, TokenPattern()
        self.pattern.within_sentence = True

    def add(self, words: list[str]) -> None:
        parts, plain = [], []
        for word in [*words, ""]:
            if word and not _WILDCARD.search(word):
                plain.append(word)
                continue
            parts += [self._literal(plain, len(words) > 1)] if plain else []
            parts += [self._wildcard(word)] if word else []
            plain = []
        self.pattern.accept(reduce(self._hyphenated, parts))

    @cached_property
    def _hyphens(self) -> Flags:
        return matching(self._index.strings("key"), "")

    @cached_property
    def _fused(self) -> dict[str, list[str]]:
        """Words that the tokeniser cuts where nothing shows: "cannot"."""
        grammars = (load_grammar(lang, self._index.languages.grammars.get(lang)) for lang in self._index.langs)
        return {word.replace("+", ""): word.split("+") for grammar in grammars for word in grammar.fused}

    def _hyphenated(self, head: Fragment, tail: Fragment) -> Fragment:
        hyphen = self.pattern.slot(self._hyphens)._replace(optional=True)
        return self.pattern.joined(self.pattern.joined(head, hyphen), tail)

    def _wildcard(self, word: str) -> Fragment:
        """One token; or, where the word has an apostrophe or a hyphen, one for each piece."""
        index, pieces = self._index, [piece for piece in re.split(r"(?<=')|-", word) if piece]

        def slot(text: str) -> Fragment:
            signs = re.findall(r"\\.|.", text)
            expression = "".join({"*": ".*", "?": "."}.get(sign) or escaped(sign[-1]) for sign in signs)
            expression = re.sub("^[eé]", "[eé]", re.sub("oe|œ", "(?:oe|œ)", expression))  # As `folded` does.
            return self.pattern.slot(matching(index.strings("lower"), expression) & (index.is_word | (text != "*")))

        return slot(word).either(reduce(self._hyphenated, map(slot, pieces))) if len(pieces) > 1 else slot(word)

    def _literal(self, words: list[str], in_phrase: bool) -> Fragment:
        pieces = [piece for word in words for piece in re.sub(r"\\(.)", r"\1", word).split("-") if piece]
        keys = folded(pieces)
        text, gaps = "".join(keys), [0, *accumulate(map(len, keys))]
        cuts = {*gaps, *(cut.start() for cut in _CUT.finditer(text))}
        cuts |= {gap + len(self._fused[key][0]) for gap, key in zip(gaps, keys, strict=False) if key in self._fused}
        spans = {
            (start, end): folded([text[start:end]])[0]
            for start in range(len(text))
            for end in range(start + 1, len(text) + 1)
            if {start, end} <= cuts or (end - start >= _SHORTEST_PART and not any(start < gap < end for gap in gaps))
        }
        lookup = _Lookup(self._index, set(spans.values()), self._exact, in_phrase or len(keys) > 1)
        if not self._exact:
            lookup.guess_lemmas(dict(zip(keys, pieces, strict=True)))
        closed = {(gaps[n], gaps[n + 1]) for n, key in enumerate(keys) if lookup.is_closed(key)}
        edges: dict[tuple[int, int], Ints] = {}
        for (start, end), key in spans.items():
            if key in lookup:
                fuses = any(start <= one < other <= end and other - one < end - start for one, other in closed)
                types = lookup.types(key, whole={start, end} <= cuts, hyphenated=fuses)
                edges |= {(start, end): types} if len(types) else {}
        return self._paths(edges, len(text))

    def _paths(self, edges: dict[tuple[int, int], Ints], size: int) -> Fragment:
        """Slots for the stretches that lie on a path from the first letter to the last."""
        reached, leading = {0}, {size}
        for start, end in sorted(edges):
            reached |= {end} if start in reached else set()
        for start, end in sorted(edges, reverse=True):
            leading |= {start} if end in leading else set()
        ending: dict[int, Fragment] = defaultdict(lambda: IMPOSSIBLE)
        starting: dict[int, Fragment] = defaultdict(lambda: IMPOSSIBLE)
        for (start, end), types in edges.items():
            if start in reached and end in leading:
                test = np.zeros(len(self._index.tag), bool)
                test[types] = True
                slot = self.pattern.slot(test)
                starting[start], ending[end] = starting[start].either(slot), ending[end].either(slot)
        for place in sorted(starting.keys() & ending.keys()):
            self._hyphenated(ending[place], starting[place])
        return Fragment(False, starting[0].first, ending[size].last)


class _Lookup:
    """The types that some keys stand for."""

    def __init__(self, index: TokenIndex, keys: set[str], exact: bool, in_phrase: bool) -> None:
        self._index, self._exact, self._in_phrase = index, exact, in_phrase
        self._forms = self._grouped("key", keys)
        self._lemmas = {} if exact else self._grouped("lemma_key", keys)
        self._guessed: dict[str, set[str]] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._forms or key in self._lemmas or key in self._guessed

    def guess_lemmas(self, words: dict[str, str]) -> None:
        """Have the taggers lemmatise the words, given by key, that the corpus has in no form."""
        index = self._index
        if unseen := [key for key, word in words.items() if key not in self and word.isalpha()]:
            largest = np.argsort(-np.bincount(index.passage_lang, index.passage_words), kind="stable").tolist()
            for lang in [index.langs[one] for one in largest if index.langs[one] in index.languages][:_MOST_GUESSERS]:
                alone = index.languages.analyser(lang).analyse([words[key] for key in unseen])
                for key, first, size in zip(unseen, alone.documents, np.diff(alone.documents), strict=False):
                    if size == 1:
                        self._guessed.setdefault(key, set()).update(folded([alone.lemmas[alone.lemma[first]]]))

    def is_closed(self, key: str) -> bool:
        return key in self._forms and bool(tagged(self._index.tag[[self._commonest(key)]], *_CLOSED)[0])

    def types(self, key: str, whole: bool, hyphenated: bool) -> Ints:
        """`whole` unless the key is only a part of a word. `hyphenated` asks for tokens such as "arc-en-ciel"."""
        index, none = self._index, np.zeros(0, np.int64)
        found = [self._forms.get(key, none), self._lemmas.get(key, none)]
        if whole and not self._exact:
            lemmas = {key, *self._guessed.get(key, ())}
            # "porte" alone is the noun, and not also the verb "porter". In a phrase, its neighbours will tell.
            if key in self._forms and (self._in_phrase or key not in self._lemmas):
                readings = np.array([self._commonest(key)])
                if self._in_phrase:  # "mise à jour" is not "mettre à jour".
                    readings = np.append(
                        readings, self._forms[key][~tagged(index.tag[self._forms[key]], "VERB", "AUX")]
                    )
                lemmas.update(index.strings("lemma_key").take(readings).to_pylist())
            inflected = np.concatenate([none, *self._grouped("lemma_key", lemmas).values()])
            # Where tags cannot be trusted, any form that the lemma has elsewhere will do.
            forms = set(index.strings("key").take(inflected).to_pylist())
            alike = np.concatenate([none, *self._grouped("key", forms).values()])
            doubtful = (index.register[alike] != PROSE) | tagged(index.tag[alike], "X")
            found += [inflected, alike[doubtful], *self._grouped("guess", lemmas).values()]
        types = np.concatenate(found)
        if not whole:
            types = types[~tagged(index.tag[types], *_CLOSED)]
        return types[matching(index.strings("lower").take(types), r".*[-\s\pZ].*")] if hyphenated else types

    def _commonest(self, key: str) -> int:
        """Of the form's types. One in prose is preferred, for its lemma is the likeliest to be right."""
        types = self._forms[key]
        return int(types[np.lexsort((self._index.frequency[types], self._index.register[types] == PROSE))[-1]])

    def _grouped(self, column: str, keys: set[str]) -> dict[str, Ints]:
        strings = self._index.strings(column)
        flags = pc.equal(strings, *keys) if len(keys) == 1 else pc.is_in(strings, pa.array(keys, pa.string()))
        types, groups = np.asarray(pc.indices_nonzero(flags)).astype(np.int64), defaultdict(list)
        for key, one in zip(strings.take(types).to_pylist(), types.tolist(), strict=True):
            groups[key].append(one)
        return {key: np.array(ones) for key, ones in groups.items()}
