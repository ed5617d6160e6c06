"""The links, code and emphasis of one block, in Markdown."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple
from urllib.parse import urljoin

from webfoot.corpus.inline import pieces
from webfoot.corpus.mojibake import without_mojibake
from webfoot.page import Block, Node, Page
from webfoot.page.links import base_url

_MARKS = {
    **dict.fromkeys(("code", "kbd", "samp", "tt"), "`"),
    **dict.fromkeys(("b", "strong"), "**"),
    **dict.fromkeys(("i", "em"), "*"),
    **dict.fromkeys(("del", "s", "strike"), "~~"),
}
_SPECIAL = re.compile(
    r"[\\`*]|~(?=~)|(?<=~)~|(?<![^\W_])_|_(?![^\W_])|<(?=[\w/!?])|&(?=#?\w+;)|\[(?!\d+\](?![(:\[]))|(?<!\d)\]|\](?=[(:\[])"
)
_UNSAFE_IN_ADDRESS = re.compile(r"[\x00-\x20()<>\\|\"`]")
_FOLLOWABLE = re.compile(r"(?:https?|ftp|mailto|tel):|[^:/?#]*(?:[/?#]|$)", re.IGNORECASE)


def escaped(text: str) -> str:
    r"""Text in which nothing is inline markup.

    >>> print(escaped("a_b *c* <d> [e](f) [1]"))
    a_b \*c\* \<d> \[e\](f) [1]
    """
    return _SPECIAL.sub(r"\\\g<0>", text)


class _Piece(NamedTuple):
    gap: str
    words: str
    address: str
    mark: str


class InlineMarkdown:
    def __init__(self, page: Page) -> None:
        self._base = base_url(page.document, page.url or "") if page.document else ""

    def of(self, block: Block, plain: bool = False) -> str:
        """The block's Markdown. With `plain`, as in a heading, only code is marked."""
        found = [_Piece(gap, words, *self._style(node, block, plain)) for gap, words, node in pieces(block)]
        text = ""
        for address, members in groupby(found, lambda piece: piece.address):
            run = list(members)
            inner = _marked(run)
            if address:
                text = text[:-1] + "\\!" if text.endswith("!") and not run[0].gap else text
                inner = re.sub(r"(?<!\\)[][]", r"\\\g<0>", inner) if "`" not in inner else inner
            text += run[0].gap + (f"[{inner}]({address})" if address else inner)
        return text

    def _style(self, node: Node | None, block: Block, plain: bool) -> tuple[str, str]:
        """Where the text leads, and its innermost emphasis. Code outranks emphasis."""
        address = mark = ""
        while node and (node.linked or not block.node or node.depth > block.node.depth):
            if node.tag == "a":
                address = address or self._absolute(node.attr("href").strip())
            elif (own := _MARKS.get(node.tag)) and (not mark or own == "`"):
                mark = own
            node = node.parent
        return ("", mark * (mark == "`")) if plain else (address, mark)

    def _absolute(self, address: str) -> str:
        """The link's full address. Empty for a script, or a place in the page itself: the Markdown has no anchors."""
        if not address or address.startswith("#"):
            return ""
        try:
            address = urljoin(self._base, address)
        except ValueError:
            return ""
        return (
            _UNSAFE_IN_ADDRESS.sub(lambda sign: f"%{ord(sign[0]):02X}", address) if _FOLLOWABLE.match(address) else ""
        )


def _marked(run: Iterable[_Piece]) -> str:
    """The text of some pieces, without the white space before the first."""
    spans: list[tuple[str, str, str]] = []
    for mark, members in groupby(run, lambda piece: piece.mark):
        first, *others = members
        words = without_mojibake(first.words + "".join(piece.gap + piece.words for piece in others))
        spans.append((first.gap if spans else "", words, mark))
    text = ""
    for (gap, words, mark), following in zip(spans, [*spans[1:], (" ", "", "")], strict=True):
        text += gap
        if mark == "`":
            ticks = "`" * (max(map(len, re.findall("`+", words)), default=0) + 1)
            padding = " " * ("`" in words)
            text += ticks + padding + words.replace("\n", " ") + padding + ticks
            continue
        # CommonMark, 6.2: a delimiter between punctuation and a letter is no delimiter, nor are two that touch.
        opens = not text or text[-1].isspace() or (words[:1].isalnum() and text[-1] not in "*~")
        closes = following[0] or (not following[2] and (words[-1:].isalnum() or following[1][:1] in ".,;:!?)"))
        text += mark + escaped(words) + mark if opens and closes and words.strip() == words != "" else escaped(words)
    return text
