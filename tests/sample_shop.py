"""A made-up shop: a listing of several pages, and a page for each book with related books below it."""

from dataclasses import dataclass

_FIRST = [
    "Amber",
    "Brass",
    "Cedar",
    "Distant",
    "Early",
    "Frozen",
    "Gentle",
    "Hollow",
    "Inland",
    "Jade",
    "Keen",
    "Lunar",
    "Misty",
    "Narrow",
    "Olive",
]
_SECOND = ["Harbour and the Long Way Home", "Orchard", "Lantern of the Northern Marshes", "Meadow", "Voyage"]
_AUTHORS = ["Ada Holm", "Bo Lind", "Cy Marsh", "Di Novak", "Ed Okafor", "Fay Price", "Gus Quist"]


@dataclass
class Book:
    number: int
    title: str
    price: str
    author: str
    old_price: str | None = None


def books(count=14):
    return [
        Book(
            n,
            f"{_FIRST[n % 15]} {_SECOND[(n + n // 15) % 5]}",
            f"£{11 + 7 * n % 40}.{17 * n % 90 + 10}",
            _AUTHORS[n % 7],
            f"£{60 + n}.00" if n % 4 == 3 else None,
        )
        for n in range(1, count + 1)
    ]


def frame(title, content):
    menu = "".join(f'<li><a href="/{name.lower()}">{name}</a></li>' for name in ("Home", "About", "Offers", "Contact"))
    return (
        f"<!doctype html><meta charset=utf-8><title>{title} | Quayside Books</title><header><nav><ul>{menu}</ul></nav>"
        f"</header><main>{content}</main><footer><p>Quayside Books, since 1999. <a href='/terms'>Terms</a></footer>"
    )


def card(book):
    shown = book.title if len(book.title) < 22 else f"{book.title[:18]}..."
    former = f'<del class="price">{book.old_price}</del> ' if book.old_price else ""
    return (
        f'<li class="card card-{book.number}">'
        f'<a href="/book/{book.number}"><img src="/img/{book.number}.jpg" alt=""></a>'
        f'<h3><a href="/book/{book.number}" title="{book.title}">{shown}</a></h3>'
        f'<p>{former}<span class="price">{book.price}</span></p>'
        f'<a class="button" href="/basket?add={book.number}">Add to basket</a></li>'
    )


def listing(shown, pager=""):
    sorting = '<p>Sort by <a href="/all?sort=price">price</a> or <a href="/all?sort=title">title</a></p>'
    return frame("All books", f'<h1>All books</h1>{sorting}<ul class="grid">{"".join(map(card, shown))}</ul>{pager}')


def detail(book, related=()):
    facts = {"Author": book.author, "ISBN": f"978-0-{1000 + 37 * book.number}", "Pages": 90 + 13 * book.number}
    if book.number % 3 == 0:
        del facts["ISBN"]
    rows = "".join(f"<tr><th>{name}</th><td>{value}</td></tr>" for name, value in facts.items())
    return frame(
        book.title,
        f'<article><h1>{book.title}</h1><p class="price">{book.price}</p>'
        f'<p class="description">In {book.title.lower()}, {book.author} tells of {book.number} winters by the sea.</p>'
        f'<table>{rows}</table></article><section><h2>You may also like</h2><ul class="grid">'
        f"{''.join(map(card, related))}</ul></section>",
    )


def shop(stock, size=5):
    """The shop's pages by their paths. The listing starts at /all."""
    pages = {f"/book/{book.number}": detail(book, stock[n - 3 : n]) for n, book in enumerate(stock)}
    for number, start in enumerate(range(0, len(stock), size), 1):
        pager = f'<a href="/all?page={number + 1}">Next</a>' if start + size < len(stock) else ""
        pages["/all" if number == 1 else f"/all?page={number}"] = listing(stock[start : start + size], pager)
    return pages
