"""Which of the amounts on detail pages is their price?"""

import re
from collections.abc import Sequence

from webfoot.extraction.discovery.columns import Candidate
from webfoot.extraction.discovery.detail_doubts import SPARE
from webfoot.extraction.discovery.findings import Row, first
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.prices import amount_of, is_rate

_DECLARED_PRICE = (
    "data offers.price",
    "data offers.priceSpecification.price",
    "data price",
    "meta product:price:amount",
    "meta og:price:amount",
)
_FINANCING = re.compile(r"financ|finanz|instal+ment|as low as|\bAPR\b|\bRaten?\b|interest|affirm|klarna|afterpay", re.I)
_RATE_REACH = 10
_BESIDE = 40
_LINE = 60


def name_instalments(found: Sequence[Candidate], outlines: Sequence[Outline]) -> None:
    """An amount a month is not the price if the page speaks of financing beside it. A rent is."""
    for one in found:
        is_monthly = one.column.name == "price" and is_rate(_around(one, outlines, 0, _RATE_REACH))
        if is_monthly and _FINANCING.search(_around(one, outlines, _LINE, _LINE)):
            one.column.name = "instalment"


def _around(one: Candidate, outlines: Sequence[Outline], before: int, after: int) -> str:
    text, sample = outlines[next(iter(one.values))].text, one.sample
    return text[max(sample.start - before, 0) : sample.end + after] if sample.end else sample.text


def with_sale_prices(found: list[Candidate]) -> list[Candidate]:
    """A sale has markup of its own: fill the price from it, and keep the former price though few pages have one."""
    prices = [
        one
        for one in sorted(found, key=lambda one: -one.merit)
        if one.column.name == "price" and one.sample.origin == "text"
    ]
    if not prices:
        return found
    whole, taken = prices[0], prices[:1]
    for one in prices[1:]:
        if whole.values.keys().isdisjoint(one.values) and one.type == "price":
            whole, taken = whole.absorb(one), [*taken, one]
    whole.merit *= len(whole.values) / len(prices[0].values)
    for one in (one for one in found if one.column.name == "old_price"):
        gaps = (
            abs(first(value).start - first(whole.values[n]).start)
            for n, value in one.values.items()
            if n in whole.values
        )
        if sum(gap < _BESIDE for gap in gaps) == len(one.values):
            one.merit = max(one.merit, whole.merit / 2)
    return [whole if one is prices[0] else one for one in found if one not in taken[1:]]


def settle_prices(found: Sequence[Candidate], rows: Sequence[Row]) -> None:
    """Where the pages declare their price, `price` is that amount: as they show it, if they do."""
    declared = {
        page: amount
        for page, row in enumerate(rows)
        for key in _DECLARED_PRICE[::-1]
        if key in row and (amount := amount_of(first(row[key]).text))
    }
    prices = [one for one in found if one.column.name == "price"]
    agreeing = [
        one
        for one in prices
        if sum(amount_of(first(value).text) == declared.get(page, -1) for page, value in one.values.items())
        > 0.7 * len(declared)
    ]
    if not agreeing or 2 * len(declared) < len(rows):
        return
    best = max(agreeing, key=lambda one: (len(one.values), one.sample.origin == "text", one.type == "price", one.merit))
    best.merit = max(one.merit for one in prices) + 0.1
    for one in prices:
        one.merit = one.merit if one is best or (one.sort == "label" and one not in agreeing) else SPARE
