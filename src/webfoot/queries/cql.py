"""The corpus query language of CWB and Sketch Engine: `[tag="ADJ"]{1,2} [lemma="bridge"] within s`.

A query is parsed before any corpus is read, into a function that builds its pattern for an index. Regular expressions
run in RE2, whose time is linear, and on the vocabulary, not on the tokens.
"""

import re
from collections.abc import Callable
from functools import cache, reduce
from typing import NoReturn

import numpy as np

from webfoot.errors import UsageError
from webfoot.lang.analysis import Flags
from webfoot.lang.automaton import EMPTY, Fragment
from webfoot.queries.attributes import ATTRIBUTES, attribute_test
from webfoot.queries.index import TokenIndex
from webfoot.queries.matching import LONGEST_MATCH, TokenPattern

_Test = Callable[[TokenIndex], Flags]
_Builder = Callable[[TokenPattern, TokenIndex], Fragment]

_DEEPEST = 20
_MOST_TESTS = 50
_PIECE = re.compile(
    r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|“[^”]*”)|%\w*|\{[^{}]*\}|</?\s*\w+[^<>]*>|!==|[!=]=|\w+|\S""", re.DOTALL
)
_QUOTES = "\"'“"
_LOOKS_LIKE_CQL = re.compile(r"""(?<!\\)\[|^[\s(]*(["“<]|\((meet|union)\s)|["”]\s*%[cdl]|\bwithin\s+(<|s[\s;]*$)""")
_QUOTED_PHRASE = re.compile(r'\s*["“](?=[^"“”]*\w\s+\w)[^"“”\[\]\\]*["”]\s*')
_SENTENCE = re.compile(r"s|<\s*s\s*/?>")
_REPEATS = {"?": (0, 1), "*": (0, None), "+": (1, None)}


def is_cql(text: str) -> bool:
    """
    >>> [is_cql(one) for one in ('[lemma="go"]', '"wind" "farms?"', "wind farm*", '"wind farm"')]
    [True, True, False, False]
    """
    return bool(_LOOKS_LIKE_CQL.search(text)) and not _QUOTED_PHRASE.fullmatch(text)


class CqlQuery:
    """A parsed query. Syntax that is not supported raises `UsageError`, which points at it."""

    def __init__(self, text: str) -> None:
        self._text, self._pieces = text, list(_PIECE.finditer(text))[::-1]
        self._tests, self._gaps, self._has_gap, self.reads_tags = 0, 0, False, False
        self._opens = self._take("<s>")
        self._builder = self._choice(0)
        self._closes = self._take("</s>")
        self._within = self._take("within")
        if self._within:
            if not _SENTENCE.fullmatch(self._next):
                self._fail('Only "within s" is supported. Select documents with --site, --where and --since')
            self._pieces.pop()
        self._take(";")
        if self._pieces:
            self._fail('This ")" closes nothing' if self._next == ")" else "The query should end here")

    def pattern(self, index: TokenIndex) -> TokenPattern:
        pattern = TokenPattern()
        pattern.accept(self._builder(pattern, index))
        pattern.within_sentence, pattern.shortest = self._within, self._has_gap
        pattern.opens_sentence, pattern.closes_sentence = self._opens, self._closes
        return pattern

    @property
    def _next(self) -> str:
        return self._pieces[-1][0] if self._pieces else ""

    def _take(self, piece: str) -> bool:
        return self._next == piece and bool(self._pieces.pop())

    def _expect(self, piece: str, wanted: str) -> None:
        if not self._take(piece):
            self._fail(f"Expected {wanted}")

    def _fail(self, problem: str, at: int | None = None) -> NoReturn:
        at = (self._pieces[-1].start() if self._pieces else len(self._text)) if at is None else at
        line = re.sub(r"\s", " ", self._text)
        first = max(0, at - 60)
        shown = f"  {line[first : at + 40]}\n  {' ' * (at - first)}^"
        raise UsageError(f"In the query, at character {at + 1}: {problem}.\n{shown}")

    def _deeper(self, depth: int) -> int:
        if depth == _DEEPEST:
            self._fail(f"The query nests deeper than the limit of {_DEEPEST}")
        return depth + 1

    def _choice(self, depth: int) -> _Builder:
        options = [self._sequence(depth)]
        while self._take("|"):
            options.append(self._sequence(depth))
        return lambda pattern, index: reduce(Fragment.either, (one(pattern, index) for one in options))

    def _sequence(self, depth: int) -> _Builder:
        parts = [self._repeated(depth)]
        while self._next not in ("", "|", ")", ";", "within", "</s>"):
            parts.append(self._repeated(depth))
        return lambda pattern, index: reduce(pattern.joined, (one(pattern, index) for one in parts))

    def _repeated(self, depth: int) -> _Builder:
        gaps, item = self._gaps, self._item(depth)
        if self._next not in _REPEATS and not self._next.startswith("{"):
            return item
        least, most = _REPEATS.get(self._next) or self._bounds()
        self._pieces.pop()
        self._has_gap |= self._gaps > gaps and least != most

        def build(pattern: TokenPattern, index: TokenIndex) -> Fragment:
            copies = [item(pattern, index) for _ in range(max(least, 1) if most is None else most)]
            if most is None:
                pattern.link(copies[-1].last, copies[-1].first)
            whole = EMPTY
            for number in reversed(range(len(copies))):  # "a{1,3}" is "a (a a?)?".
                whole = pattern.joined(copies[number], whole)
                whole = whole.either(EMPTY) if number >= least else whole
            return whole

        return build

    def _bounds(self) -> tuple[int, int | None]:
        found = re.fullmatch(r"\{([0-9]{0,6})(,?)([0-9]{0,6})\}", self._next.replace(" ", ""))
        if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
            self._fail("Write a repetition as {2}, {1,3} or {2,}")
        least = int(found[1] or 0)
        most = int(found[3]) if found[3] else None if found[2] else least
        if most is not None and (most < least or most == 0):
            self._fail("The upper bound must be at least 1, and no less than the lower")
        if max(least, most or 0) > LONGEST_MATCH:
            self._fail(f"A repetition is limited to {LONGEST_MATCH}")
        return least, most

    def _item(self, depth: int) -> _Builder:
        if self._take("("):
            inner = self._choice(self._deeper(depth))
            self._expect(")", '")"')
            return inner
        if self._take("["):
            self._gaps += self._next == "]"
            test = _anything if self._next == "]" else self._either(depth)
            self._expect("]", '"]", "&" or "|"')
        elif len(self._next) > 1 and self._next[0] in _QUOTES:
            test = self._value("word", False)
        else:
            self._fail(_unsupported(self._next, self._pieces[-2][0] if len(self._pieces) > 1 else ""))
        once = cache(test)
        return lambda pattern, index: pattern.slot(once(index))

    def _either(self, depth: int) -> _Test:
        tests = [self._both(depth)]
        while self._take("|"):
            tests.append(self._both(depth))
        return lambda index: reduce(np.logical_or, (test(index) for test in tests))

    def _both(self, depth: int) -> _Test:
        tests = [self._condition(depth)]
        while self._take("&"):
            tests.append(self._condition(depth))
        return lambda index: reduce(np.logical_and, (test(index) for test in tests))

    def _condition(self, depth: int) -> _Test:
        if self._take("!"):
            return _negated(self._condition(self._deeper(depth)))
        if self._take("("):
            test = self._either(self._deeper(depth))
            self._expect(")", '")"')
            return test
        if (name := self._next) not in ATTRIBUTES:
            self._fail(f'Expected an attribute, as in [lemma="go"]. They are {", ".join(ATTRIBUTES)}')
        self._pieces.pop()
        if (sign := self._next) not in ("=", "!=", "==", "!=="):
            self._fail('Expected "=" or "!="')
        self._pieces.pop()
        test = self._value(name, sign.endswith("=="))
        return _negated(test) if sign.startswith("!") else test

    def _value(self, name: str, literal: bool) -> _Test:
        if len(self._next) < 2 or self._next[0] not in _QUOTES:
            self._fail("This quote is never closed" if self._next in tuple(_QUOTES) else "Expected a value in quotes")
        if (tests := self._tests + 1) > _MOST_TESTS:
            self._fail(f'A query is limited to {_MOST_TESTS} values. Join some, as in "wind|tide"')
        self._tests, value, flags = tests, self._pieces.pop(), ""
        if self._next.startswith("%"):
            if not re.fullmatch("%[cdl]+", self._next):
                self._fail("The flags are %c (any case), %d (any accents) and %l (no regular expression)")
            flags = self._pieces.pop()[0]
        self.reads_tags |= ATTRIBUTES[name] == "tag"
        try:
            return attribute_test(name, value[0][1:-1], flags + "l" * literal)
        except ValueError as error:
            self._fail(str(error), value.start())


def _anything(index: TokenIndex) -> Flags:
    return np.ones(len(index.tag), bool)


def _negated(test: _Test) -> _Test:
    return lambda index: ~test(index)


def _unsupported(piece: str, following: str) -> str:
    if piece in tuple(_QUOTES):
        return "This quote is never closed"
    if piece.startswith("<"):
        return "Of the structures, only <s> at the start, </s> at the end and a final within s are supported"
    if piece in ("@", ":", "&") or following == ":":
        return "Labels, targets and global conditions are not supported"
    if piece.lower() in ("meet", "union", "containing", "cut", "expand", "ws", "swap", "ccoll", "mu", "tab"):
        return f'"{piece}" is not supported'
    return f'Expected a token, such as [lemma="go"], "{piece[:30] if piece.isalpha() else "word"}" or []'
