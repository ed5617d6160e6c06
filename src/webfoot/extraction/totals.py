"""The rows that sum up the others, and so are no records: known by their figures, or by their name and their looks."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, product
from math import isclose
from operator import mul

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
_LETTERS = re.compile(r"[^\W\d]{4}")
_LONGEST = 40
_MOST = 200  # Subtotals beyond so many are taken for records, which bounds the time.
_ROUNDING = 0.01
_LAST = 5
"""So many rows at the end may be a subtotal, what is added to it, and the total."""
_NO_CHANCE = 4
"""A sum is no accident if so many of its digits agree. Looking unlike the row above counts as two."""

_Texts = Sequence[Sequence[str]]


def total_rows(page: Page) -> set[Node]:
    """The `<tr>` of each total in the page's tables."""
    found: set[Node] = set()
    for grid in grids(page).values():
        # A cell that spans columns counts in its last, where the figures of the rows above stand.
        texts = [
            [_text(page, cell) if cell is not after else "" for cell, after in zip(row, [*row[1:], None], strict=True)]
            for row in grid
        ]
        numbers = _totals(texts, lambda n: _is_apart(grid[n], grid[n - 1]))  # noqa: B023
        found.update(cell.parent for n in numbers for cell in grid[n] if cell and cell.parent and _starts_in(cell, n))
    return found


def total_records(records: Sequence[Mapping[str, str]]) -> set[int]:
    """The numbers of the totals among the records of a list that is no table."""
    names = sorted({name for record in records for name in record})
    return _totals([[record.get(name, "") for name in names] for record in records])


def _totals(rows: _Texts, is_apart: Callable[[int], bool] = lambda _: False) -> set[int]:
    """The numbers of the rows that are totals, with the charges that stand between a subtotal and the last one.

    A name such as "Total" is not enough, since a firm or a film may have it.

    >>> _totals([["Pan", "30.25"], ["Mug", "4.10"], ["Goods", "34.35"], ["Post", "5.00"], ["To pay", "39.35"]])
    {2, 3, 4}
    """
    found: set[int] = set()
    for number in range(2, len(rows)):
        name = next((text for text in rows[number] if text and not text[0].isdigit()), "")
        is_last = number + _LAST >= len(rows) or sum(map(bool, rows[number + 1])) == 1  # Then a section's title.
        if len(name) <= _LONGEST and _NAMED.search(name):
            is_total = bool(_ALONE.fullmatch(name) and is_last and is_apart(number)) or _roughly_adds_up(rows, number)
        else:
            digits = _agreeing_digits(rows, number, found) if is_last else 0
            is_total = digits > 0 and digits + 2 * is_apart(number) >= _NO_CHANCE
        if is_total:
            found.add(number)
            if number + _LAST >= len(rows) and _leads_to_last(rows[number:]):
                return found.union(range(number, len(rows)))
        if len(found) > _MOST:
            break
    return found


def _text(page: Page, cell: Node | None) -> str:
    return page.text[cell.start : min(cell.end, cell.start + 2 * _LONGEST)].strip() if cell else ""


def _starts_in(cell: Node, row: int) -> bool:
    return cell.cell is not None and cell.cell.row == row


def _is_apart(row: list[Node | None], above: list[Node | None]) -> bool:
    """Whether it has a wider or an empty cell, a header, bold type or a class where the row above has none."""

    def looks(cells: list[Node | None]) -> set[object]:
        own = [cell for cell in cells if cell]
        marks: set[object] = {cell.tag for cell in own} | {len(set(own)), tuple(one.start < one.end for one in own)}
        names = " ".join(node.attr("class") for cell in own for node in (cell, cell.parent) if node)
        return marks | set(_NAMED.findall(names)) | {"bold" for cell in own if cell.element.select_one("b, strong")}

    return bool(looks(row) - looks(above))


def _roughly_adds_up(rows: _Texts, number: int) -> bool:
    """Whether one of a row's numbers is the sum of two or more that stand right above it, or the mean of them all."""
    for column, total in _figures(rows[number]):
        parts = [part for row in reversed(rows[:number]) if (part := _number(row[column])) is not None]
        sums = [*accumulate(parts)][1:]
        if sums and any(abs(one - total) <= _ROUNDING * total for one in (*sums, sums[-1] / len(parts))):
            return True
    return False


def _agreeing_digits(rows: _Texts, number: int, earlier: set[int]) -> int:
    """The digits of a row's numbers that are exactly the sum of their column, from its top or from the last total.

    Zeros at the end do not count, and a sum of more than two parts counts one more.
    """
    sums: dict[float, bool] = {}
    for column, total in _figures(rows[number]):
        parts, so_far = 0, 0.0
        for above in range(number - 1, -1, -1):
            if above in earlier or so_far > 2 * total or _LETTERS.search(rows[above][column]):
                break
            if part := _number(rows[above][column]):
                parts, so_far = parts + 1, so_far + part
        if parts > 1 and isclose(so_far, total) and not _LETTERS.search(rows[number][column]):
            sums[total] = parts > 2
    return sum(len(f"{total:f}".replace(".", "").strip("0")) for total in sums) + any(sums.values())


def _leads_to_last(rows: _Texts) -> bool:
    """Whether the last row is the first with those between added or taken off, as postage and a discount are."""
    for column, total in _figures(rows[-1]):
        amounts = (0 if "%" in row[column] else _number(row[column]) or 0 for row in rows[:-1])  # A rate is no charge.
        first, *charges = amounts if len(rows) > 2 else (0,)
        signs = product((1, -1), repeat=len(charges))
        if first and any(isclose(first + sum(map(mul, one, charges)), total) for one in signs):
            return True
    return False


def _figures(row: Sequence[str]) -> Iterator[tuple[int, float]]:
    return ((column, number) for column, text in enumerate(row) if (number := _number(text)))


def _number(text: str) -> float | None:
    found = _NUMBER.search(text) if len(text) <= _LONGEST else None
    return parse_number(found[0], None, is_price=True) if found else None
