"""The rows of a table that sum up the others, and so are no records."""

import re
from itertools import accumulate

from webfoot.extraction.readings import DIGITS, parse_number
from webfoot.page import Node, Page
from webfoot.page.tables import grids

_WORDS = (
    r"(?:sub-?|sous-)?tota(?:l[es]?|al|ux|lt)|sum(?:m[ae]|a)?|(?:ins)?gesamt\w*|zwischensumme|somme|ensemble|razem"
    r"|celkem|yhteensä|i alt|összesen|toplam|итого|всего|разом|合計|合计|总计|합계|average|mean|durchschnitt|moyenne"
)
_NAMED = re.compile(rf"(?<!\w)(?:{_WORDS})(?!\w)", re.I)
_ALONE = re.compile(rf"(?:grand )?(?:{_WORDS})\W*", re.I)
_NUMBER = re.compile(DIGITS)
_LONGEST = 40
_MOST = 200  # Subtotals beyond so many are taken for records, which bounds the time.
_ROUNDING = 0.01

_Row = list[Node | None]


def total_rows(page: Page) -> set[Node]:
    """Each `<tr>` that is named "Total" or the like, and either adds up or is set apart from the row above.

    The name alone is not enough: a firm or a film may have it.
    """
    found: list[Node] = []
    for rows in grids(page).values():
        for number, row in enumerate(rows):
            cell = next((one for one in row if one and one.start < one.end), None)
            if number < 2 or len(found) > _MOST or not (cell and cell.parent):
                continue
            name = _text(page, cell)
            if _NAMED.search(name) and (
                (_ALONE.fullmatch(name) and _ends_section(rows, number) and _is_apart(row, rows[number - 1]))
                or _adds_up(page, row, rows[:number])
            ):
                found.append(cell.parent)
    return set(found)


def _text(page: Page, cell: Node | None) -> str:
    return page.text[cell.start : cell.end].strip() if cell and cell.end - cell.start <= _LONGEST else ""


def _ends_section(rows: list[_Row], number: int) -> bool:
    """Whether it is one of the last rows, or a row of one cell opens another section after it."""
    return number + 3 >= len(rows) or len(set(rows[number + 1]) - {None}) == 1


def _is_apart(row: _Row, above: _Row) -> bool:
    """Whether it has a wider or an empty cell, a header, bold type or a class where the row above has none."""

    def looks(cells: _Row) -> set[object]:
        own = [cell for cell in cells if cell]
        marks: set[object] = {cell.tag for cell in own} | {len(set(own)), tuple(one.start < one.end for one in own)}
        names = " ".join(node.attr("class") for cell in own for node in (cell, cell.parent) if node)
        return marks | set(_NAMED.findall(names)) | {"bold" for cell in own if cell.element.select_one("b, strong")}

    return bool(looks(row) - looks(above))


def _adds_up(page: Page, row: _Row, above: list[_Row]) -> bool:
    """Whether one of its numbers is the sum of two or more that stand right above it, or the mean of them all."""
    for column, cell in enumerate(row):
        if total := _number(page, cell):
            parts = [number for one in reversed(above) if (number := _number(page, one[column])) is not None]
            sums = [*accumulate(parts)][1:]
            if sums and any(abs(one - total) <= _ROUNDING * total for one in (*sums, sums[-1] / len(parts))):
                return True
    return False


def _number(page: Page, cell: Node | None) -> float | None:
    found = _NUMBER.search(_text(page, cell))
    return parse_number(found[0], None, is_price=True) if found else None
