"""Learning which part of an attribute a value is: one class name, one address of a `srcset`, a number in a title."""

import re
from collections.abc import Iterator, Sequence

from webfoot.extraction.attributes import resolved
from webfoot.extraction.labels.occurrences import fold, part_pattern
from webfoot.extraction.patterns import captured

_SHAPES = (r"\d+(?:[.,]\d+)*", r"[^\s,]+", r"\S+", r".+?")
_BEFORE = re.compile(r"[^\W\d][\w-]*\W*$")
_AFTER = re.compile(r"\W*\w+")


def learn_part(examples: Sequence[tuple[str, str, str]]) -> str:
    """The expression that gives the most values, or none if they are the whole attributes.

    An example is a value, its attribute's text, and the address that the page's are relative to.

    >>> learn_part([("Four", "stars Four", ""), ("Two", "stars Two", "")])
    'stars ([^\\\\s,]+)'
    """

    def hits(pattern: str) -> int:
        parts = ((fold(value), captured(pattern, whole), base) for value, whole, base in examples)
        return sum(value in (fold(part), fold(resolved(part, "href", base))) for value, part, base in parts if part)

    patterns = dict.fromkeys(["", *(pattern for example in examples[:3] for pattern in _patterns(*example))])
    return max(patterns, key=hits)


def _patterns(value: str, whole: str, base: str) -> Iterator[str]:
    """From the safest: those that name the word before or after the value, then those that go by its place."""
    match = part_pattern(value.strip()).search(whole)
    listed = (
        one
        for one in re.finditer(r"[^\s,]\S*(?<!,)", whole)
        if fold(value) in (fold(one[0]), fold(resolved(one[0], "href", base)))
    )
    if not (match := match or next(listed, None)):
        return
    before, after = whole[: match.start()], whole[match.end() :]
    word_before, word_after = _BEFORE.search(before), _AFTER.match(after)
    lefts = [_literal(word_before[0]) if word_before else None, _literal(before[-1:]) or "^", ""]
    rights = ["", _literal(after[:1]) or "$", _literal(word_after[0]) if word_after else None]
    is_one_of_many = word_after and re.fullmatch(r" [\d.]+[wx]?", word_after[0])
    for left in ([""] if is_one_of_many else []) + lefts:
        for right in rights[::-1] if is_one_of_many else rights:
            if left is not None and right is not None:
                # Words may go on, so only a number or a name ends by itself.
                shapes = _SHAPES if right or " " not in value else ()
                yield from (f"{left}({shape}){right}" for shape in shapes if right or shape != ".+?")


def _literal(text: str) -> str:
    return re.sub(r"([\\.^$*+?{}\[\]|()])", r"\\\1", text)
