"""A page's main text as CommonMark, with the tables of GitHub's dialect. The page's own text never becomes markup."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from webfoot.corpus.markdown_inline import InlineMarkdown, escaped
from webfoot.corpus.mojibake import without_mojibake
from webfoot.corpus.paragraphs import EMPTY_CELL, Paragraph, by_column, listing_text, whole_of
from webfoot.corpus.wrapping import LIST_MARKER
from webfoot.page import Node, Page

_BLOCK_SIGN = re.compile(r"^(?:(\d{1,9})(?=[.)](?:\s|$))|(?=#{1,6}(?:\s|$)|[-+](?:\s|$)|>|[-= ]+$))", re.MULTILINE)
_LANGUAGE = re.compile(r"\b(?:(?:language|lang|highlight-source|highlight)-|brush: *)(?!default|none)([\w+#]+)")
_DEEPEST = 12


def to_markdown(paragraphs: Sequence[Paragraph], page: Page) -> str:
    """The Markdown of some paragraphs of the page. They must still have their `blocks`."""
    inline, numbers = InlineMarkdown(page), _ListNumbers()
    parts: list[str] = []
    opened: set[Node] = set()
    previous: list[Node] = []
    for _, members in groupby(paragraphs, _group):
        run = list(members)
        holders = _holders(run[0])
        first, rest = "", ""
        starts_item = bool(holders) and holders[-1].tag == "li" and holders[-1] not in opened
        for holder in holders:
            marker = "> " if holder.tag == "blockquote" else numbers.marker(holder)
            indent = marker if holder.tag == "blockquote" else " " * len(marker)
            first, rest = first + (indent if holder in opened else marker), rest + indent
        opened.update(holders)
        if parts:
            same_list = (
                bool(holders and previous) and holders[0].parent is previous[0].parent and previous[-1].tag == "li"
            )
            quoted = holders[:1] == previous[:1] and rest.startswith(">")
            # A list that starts at another number than 1 cannot interrupt a paragraph.
            tight = starts_item and same_list and (len(holders) <= len(previous) or first.endswith(("- ", " 1. ")))
            parts.append("\n" if tight else "\n>\n" if quoted else "\n\n")
        head, *lines = _rendered(run, inline).split("\n")
        parts.append("\n".join([first + head, *(rest + line if line else rest.rstrip() for line in lines)]))
        previous = holders
    return "".join(parts)


def _group(paragraph: Paragraph) -> object:
    """The rows of a table go together, and so do the pieces of a listing."""
    node = paragraph.blocks[0].node if paragraph.blocks else None
    if paragraph.kind == "row" and node and node.cell:
        return node.cell.table
    return whole_of(paragraph.blocks[0]) if paragraph.kind == "code" and node else id(paragraph)


def _holders(paragraph: Paragraph) -> list[Node]:
    """The list items and quotations around a paragraph, outermost first. A heading stands outside any."""
    node, found = paragraph.blocks[0].node if paragraph.blocks and paragraph.kind != "heading" else None, []
    while node:
        if node.tag in ("li", "blockquote") and node.kind != "code":
            found.append(node)
        node = node.parent
    return found[::-1][:_DEEPEST]


class _ListNumbers:
    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}

    def marker(self, item: Node) -> str:
        """A dash, or the number that a browser gives the item."""
        if not item.parent or item.parent.tag != "ol":
            return "- "
        if item.element not in self._numbers:
            number = _integer(item.parent.attr("start"), 1)
            for child in item.parent.element.select(":scope > li"):
                self._numbers[child] = number = _integer(child.attr("value") or "", number)
                number += 1
        return f"{self._numbers[item.element]}. "


def _integer(text: str, default: int) -> int:
    return int(text) if text.isdecimal() and len(text) < 9 else default


def _rendered(run: list[Paragraph], inline: InlineMarkdown) -> str:
    paragraph = run[0]
    if paragraph.kind == "code":
        return _fenced(run)
    if paragraph.kind == "row":
        return "\n".join(_table(run, inline))
    if paragraph.blocks and not paragraph.blocks[0].preformatted:
        text = inline.of(paragraph.blocks[0], plain=paragraph.kind == "heading")
        text = text if "\n" in paragraph.text else text.replace("\n", " ")
    elif marker := paragraph.kind == "item" and LIST_MARKER.match(paragraph.text):
        return _plain_item(marker[0].strip(), paragraph.text[marker.end() :])
    else:
        text = escaped(paragraph.text)
    if paragraph.kind == "heading":
        return f"{'#' * paragraph.level} " + re.sub(r"(?<= )(?=#+$)", r"\\", text)
    return _BLOCK_SIGN.sub(r"\1\\", text).replace("\n", "  \n")


def _plain_item(marker: str, text: str) -> str:
    """An item of plain text. A bullet becomes "-", and a marker that Markdown lacks, such as "a)", follows one."""
    text = _BLOCK_SIGN.sub(r"\1\\", escaped(text))
    if re.fullmatch(r"\d+[.)]", marker):
        return f"{marker} {text}"
    return f"- {text}" if len(marker) == 1 else f"- {marker} {text}"


def _fenced(pieces: list[Paragraph]) -> str:
    """A listing as fenced code, with its own blank lines if all of it was kept."""
    blocks = pieces[0].blocks
    code, whole = "\n\n".join(piece.text for piece in pieces), without_mojibake(listing_text(blocks))
    code = textwrap.dedent(whole.strip("\n").rstrip() if whole.split() == code.split() else code)
    node: Node | None = blocks[0].runs[0].node
    classes: list[str] = []
    while node and (node.kind == "code" or len(classes) < 4):
        classes.append(f"{node.attr('class')} lang-{node.attr('data-lang') or node.attr('data-language') or 'none'}")
        node = node.parent
    language = _LANGUAGE.search(" ".join(classes))
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", code))])
    return f"{fence}{language[1] if language else ''}\n{code}\n{fence}"


def _table(rows: list[Paragraph], inline: InlineMarkdown) -> Iterator[str]:
    """The lines of a table. The dialect demands a header, so the first row is one."""
    width = max(row.text.count("\n") + 1 for row in rows)
    for number, row in enumerate(rows):
        texts = (" ".join(map(inline.of, blocks)) for _, blocks in sorted(by_column(row.blocks).items()))
        cells = ["" if line == EMPTY_CELL else next(texts, "") for line in row.text.split("\n")]
        cells += [""] * (width - len(cells)) * (number == 0)
        yield "| " + " | ".join(cell.replace("\n", " ").replace("|", "\\|") for cell in cells) + " |"
        if number == 0:
            yield "|" + " --- |" * width
