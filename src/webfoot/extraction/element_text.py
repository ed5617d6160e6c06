"""A stretch of a page's text as a value: what a reader would copy from it."""

import re
from bisect import bisect_right
from itertools import pairwise
from operator import attrgetter

from webfoot.page import Block, Page, Run

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_CURRENCY = r"(?:[$¢£¥₠-⃀]|\b[A-Z]{3}\b|\b(?:kr|zł|Kč)\b)"
_RAISED_CENTS = re.compile(r"(?<=[0-9])([.,]?) ?([⁰¹²³⁴-⁹]{2})(?![⁰¹²³⁴-⁹])")
_CENTS = re.compile(r"\d\d(?!\d)")
_PLACEHOLDER = re.compile(r"\W?\{\{[^{}]*\}\}\W{0,2}")
_SHORT = 60  # The characters of a block that is one part of a line, as in <div>2</div><div>leeks</div>.


def text_of(page: Page, start: int, end: int, *, struck: bool = False, cents: str = "") -> str:
    """The text of a range, with a blank line between paragraphs. Struck-out words are left out, unless `struck`.

    Cents that are raised, beside a currency, get a decimal point. With a mark in `cents`, two digits in an element of
    their own are cents too, and get that mark.

    >>> from webfoot.page import read_page
    >>> page = read_page("<p><del>$30</del> $27<sup>30</sup></p><p>In stock</p>")
    >>> text_of(page, 0, len(page.text))
    '$27.30\\n\\nIn stock'
    """
    first = max(bisect_right(page.blocks, start, key=attrgetter("start")) - 1, 0)
    parts: list[str] = []
    previous = None
    for number in range(first, len(page.blocks)):
        block = page.blocks[number]
        if block.start >= end:
            break
        if part := _block_text(page.text, block, max(start, block.start), min(end, block.end), struck, cents):
            is_one_line = previous and _is_part(previous) and _is_part(block) and previous.node is not block.node
            parts += [" " if is_one_line else "\n\n", part]
            previous = block
    text = "".join(parts[1:])
    if not text.isascii() and (cents or re.search(_CURRENCY, text)):
        text = _RAISED_CENTS.sub(lambda match: (match[1] or cents or ".") + match[2].translate(_RAISED), text)
    return text


def _block_text(text: str, block: Block, start: int, end: int, struck: bool, cents: str) -> str:
    pieces, place = [], start
    runs = [run for run in block.runs if run.start < end and start < run.end] if len(block.runs) > 1 else block.runs
    split_prices = {after for before, after in pairwise(runs) if _are_cents(text, before, after)} if cents else ()
    for run in runs:
        if run.node.struck and not struck:
            pieces.append(text[place : run.start])
            place = run.end
        elif run in split_prices:
            pieces += [text[place : run.start].rstrip(), cents]
            place = run.start
    whole = "".join([*pieces, text[place:end]])
    return whole.strip() if block.kind == "code" and "\n" in whole else " ".join(whole.split())


def _are_cents(text: str, before: Run, after: Run) -> bool:
    return text[before.end - 1].isdecimal() and bool(_CENTS.match(text, after.start, after.end))


def _is_part(block: Block) -> bool:
    is_short = len(block.text) < _SHORT and not block.text.endswith((".", "!", "?"))
    return is_short and block.node is not None and block.node.tag not in ("p", "li", "pre")


def is_cut_short(text: str) -> bool:
    return text.endswith(("...", "…"))


def is_placeholder(text: str) -> bool:
    """Whether it is a blank that the page's script was to fill in.

    >>> is_placeholder("{{ item.name }}"), is_placeholder("${{price}}"), is_placeholder("{a}")
    (True, True, False)
    """
    return _PLACEHOLDER.fullmatch(text) is not None
