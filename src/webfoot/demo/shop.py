"""The sample shop: a listing of two pages, and a page for each article."""

from html import escape

_ARTICLES = (
    ("Brass ship's bell", "£48.00", "Holm & Daughters", "1.2 kg"),
    ("Tide clock", "£32.50", "North Narrows Works", "450 g"),
    ("Oilskin jacket", "£119.00", "Gull Point Sailmakers", "1.6 kg"),
    ("Storm lantern", "£27.90", "Holm & Daughters", "700 g"),
    ("Pocket compass", "£18.75", "North Narrows Works", "90 g"),
    ("Canvas kit bag", "£41.00", "Gull Point Sailmakers", "820 g"),
    ("Rope fender", "£23.40", "Kelp Harbour Ropery", "2.1 kg"),
    ("Mooring line, 12 m", "£36.00", "Kelp Harbour Ropery", "1.9 kg"),
)
_PER_PAGE = 4


def shop_pages() -> dict[str, str]:
    """The HTML of each page, by its path."""
    pages, cards = {}, []
    for number, (name, price, maker, weight) in enumerate((map(escape, one) for one in _ARTICLES), 1):
        cards.append(f'<li class="card"><h2><a href="{number}.html">{name}</a></h2><p class="price">{price}</p></li>')
        pages[f"{number}.html"] = _page(name, f"<dl><dt>Maker<dd>{maker}<dt>Weight<dd>{weight}</dl>")
    listing = '<ul class="articles">{}</ul>'.format
    pages["index.html"] = _page("All articles", listing("".join(cards[:_PER_PAGE])) + '<a href="more.html">Next</a>')
    pages["more.html"] = _page("All articles", listing("".join(cards[_PER_PAGE:])))
    return pages


def _page(title: str, content: str) -> str:
    head = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
    return f"{head}<main><h1>{title}</h1>{content}</main>"
