"""The words by which a page names its values: a label such as "Price:", a subheading, or a column's header.

Discovery goes from each label to its value, and rules from a value to its label. Both know a label by these tests.
"""

import re
from functools import lru_cache
from itertools import islice

from webfoot.extraction.surroundings import lineage, runs_upto, text_range
from webfoot.page import Block, Node, Page, Run
from webfoot.page.tables import grids, header_rows

LABEL_TAGS = frozenset({"th", "dt", "label"})
_LABEL_PREFIX = re.compile(r"([^\W\d][^:：.!?]{0,30}?)\.? ?(?:: |：)\s*(?=\S)")
_LETTER = re.compile(r"[^\W\d_]")
LONGEST_LABEL = 40
_LABEL = re.compile(r"([^\W\d_][^\n:：|,;·•]{0,39})[:：]\W*$")
_MEASURE = re.compile(r"\d[\d.,+½ ]*(?:[kKM]\b)?\s*([^\W\d_]{1,3})")
_LONGEST_MEASURE = 25
_WORD = re.compile(r"\w+")


def may_be_label(text: str) -> bool:
    return len(text) <= LONGEST_LABEL and _LETTER.search(text) is not None


def is_label(text: str) -> bool:
    """Whether it is short and ends in a colon. Two colons are code."""
    return text.endswith((":", "：")) and not text.endswith("::") and may_be_label(text)


def label_prefix(text: str) -> tuple[str, int] | None:
    """The label that a text begins with, and where the value starts.

    >>> label_prefix("Pages: 320"), label_prefix("At 12:30")
    (('Pages', 7), None)
    """
    match = _LABEL_PREFIX.match(text)
    return (match[1], match.end()) if match else None


def as_label(text: str) -> str:
    """A label's words, so that its spellings compare equal.

    >>> as_label("Directors:"), as_label("DIRECTOR(S)"), as_label("Weight (kg)")
    ('director', 'director', 'weight kg')
    """
    words = _WORD.findall(text.lower().replace("(s)", "")) if len(text) <= LONGEST_LABEL else []
    return " ".join(word[:-1] if len(word) > 3 and word[-1] == "s" != word[-2] else word for word in words)


def is_subheading(block: Block) -> bool:
    """Whether a block is a heading, or a short line that serves as one: it is all bold, or ends with a colon."""
    if block.kind == "heading" or len(block.text) > LONGEST_LABEL:
        return block.kind == "heading"
    tags = ({node.tag for node in islice(lineage(run.node), 2)} for run in block.runs)
    return block.text.endswith((":", "：")) or all(own & {"b", "strong"} for own in tags)


def label_before(page: Page, offset: int) -> tuple[str, Run] | None:
    """The words just before an offset, as they are written, and their text node. Marks and struck text are skipped."""
    for run in islice(runs_upto(page, offset), 6):
        before = page.text[max(run.start, min(run.end, offset) - 2 * LONGEST_LABEL) : min(run.end, offset)]
        if _WORD.search(before) and not run.node.struck:
            match = _LABEL.search(before.rpartition(". ")[2])
            return (match[0] if match else before if run.end <= offset else ""), run
    return None


def labels_beside(page: Page, start: int, node: Node | None, listed: bool = False) -> set[str]:
    """What a value may be labelled with: the words before it, and those before its cell or its `<dd>`.

    A `listed` value may stand after others, so for it the label that opens its line counts too.
    """
    box = next((one for one in islice(lineage(node), 4) if one.tag in ("td", "dd")), None)
    opening = text_range(page, box.start, box.end)[0] if box else start
    is_near = listed or (start - opening <= LONGEST_LABEL and "\n" not in page.text[opening:start])
    found = [label_before(page, offset) for offset in ({start, opening} if is_near else {start})]
    line = page.text.rfind("\n", 0, start) + 1
    head, colon, _ = page.text[line : min(start, line + LONGEST_LABEL)].partition(":") if listed else ("", "", "")
    return {as_label(head if colon else ""), *(as_label(one[0]) for one in found if one)} - {""}


def header_name(page: Page, node: Node | None) -> str:
    """The headers above an element's cell, as a label. A table without `<th>` has them in its first row."""
    return next(iter(header_names(page, node)), "")


def header_names(page: Page, node: Node | None) -> list[str]:
    """Those of each column that the cell spans. One that spans them all is a title, and stands in none."""
    if not (cell := node.cell if node else None):
        return []
    names, first_row = _headers(page).get(cell.table, ([], 0))
    is_under = cell.row >= first_row and not 1 < len(names) <= cell.columns
    return names[cell.column : cell.column + cell.columns] if is_under else []


@lru_cache(maxsize=1)
def _headers(page: Page) -> dict[Node, tuple[list[str], int]]:
    """For each table the name of each column, and the first row below the names."""
    headers = {}
    for table, rows in grids(page).items():
        # A row of one wide cell is a title, and names no column.
        named = [number for number, row in enumerate(rows) if len(set(row) - {None}) > 1 and not _is_foot(row)]
        count = header_rows([rows[number] for number in named])
        if top := named[: count if 0 < count < len(named) else 1]:
            columns = (dict.fromkeys(filter(None, cells)) for cells in zip(*(rows[n] for n in top), strict=True))
            texts = ([page.text[cell.start : cell.end][: LONGEST_LABEL + 1] for cell in cells] for cells in columns)
            headers[table] = [" ".join(filter(None, map(as_label, parts))) for parts in texts], top[-1] + 1
    return headers


def _is_foot(row: list[Node | None]) -> bool:
    """A `<tfoot>` may be written before the body, and names no column even so."""
    return any(node.tag == "tfoot" for node in islice(lineage(row[0]), 3))


def unit_of(text: str) -> str:
    """The first letters of the word after the number that a text begins with. Its plural has them too.

    >>> unit_of("3 Beds"), unit_of("1 bed"), unit_of("Studio")
    ('bed', 'bed', '')
    """
    match = _MEASURE.match(text, 0, _LONGEST_MEASURE)
    return match[1].casefold() if match else ""
