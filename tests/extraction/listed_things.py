"""Six things, as cards or as a table, and what discovery makes of them."""

from sample_shop import frame

import webfoot

NAMES = ["Ada Holm", "Bo Lind", "Cy Marsh", "Di Novak", "Ed Okafor", "Fay Price"]
THINGS = ["Oak table", "Pine shelf unit", "Brass lamp", "Wool rug, large", "Linen curtain", "Cedar chest"]
CITIES = ["Oslo", "Rome", "Bern", "Riga", "Lyon", "Cork"]
SIX = range(6)


def records(content):
    return webfoot.discover(frame("Page", content))[0]["records"]


def column(content, name):
    return [record.get(name) for record in records(content)]


def card(n, inner="", classes="card"):
    price = f'<p class="price">${20 + n}.00</p>'
    return f'<div class="{classes}"><h3 class="name"><a href="/p/{n}">{THINGS[n]}</a></h3>{price}{inner}</div>'


def cards(inner):
    return "".join(card(n, inner(n)) for n in SIX)


def table(head, rows):
    return f"<table><thead>{head}</thead><tbody>{''.join(rows)}</tbody></table>"
