"""A small shop with styles and pictures: three lists, and a page for each item."""

import webfoot

PER_LIST = 6
_THINGS = ["jug", "teapot", "bowl", "mug", "vase", "ladle", "kettle", "platter", "colander"]
_LOOKS = ["Speckled", "Indigo", "Amber", "Mossy", "Chalk", "Ember", "Slate"]
_MAKERS = ["Fenwick Kiln", "Otter Clay", "Brume", "North Wheel"]
_COLOURS = ["#c98a5b", "#4a6fa5", "#d9a441", "#6b8f5e", "#b9b2a5", "#b5533c", "#5d6b7a"]
_STYLE = """@import "base.css";
header { display: flex; gap: 24px; padding: 12px 24px; background: #2f4738 url(dots.svg); color: #fff }
header a { color: #cfe3d4 } .brand { font-weight: bold } main { padding: 0 24px } h1 { font-size: 22px }
.grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(190px, 1fr)); gap: 16px }
.card { padding: 12px; background: #fff; border-radius: 8px } .card img { width: 100%; height: 110px }
.card h2 { margin: 6px 0 2px; font-size: 17px } .card a { color: inherit; text-decoration: none }
.card p { margin: 3px 0 } .price { font-weight: bold } .maker, .delivery { color: #777; font-size: 13px }
.unused { background: url(unused.svg) }"""


def item(number):
    name = f"{_LOOKS[number % 7]} {_THINGS[number % 9]}"
    return {"name": name, "price": f"£{12 + 7 * number}.50", "maker": _MAKERS[number % 4]}


def delivery(number):
    return f"£{2 + number % 5}.{10 + number}"


def numbers(page=None):
    return range(PER_LIST * (page - 1), PER_LIST * page) if page else range(3 * PER_LIST)


def records(page=None, *more):
    return [{slot: item(number)[slot] for slot in ("name", "price", *more)} for number in numbers(page)]


def write(folder):
    (folder / "art").mkdir(parents=True)
    (folder / "art/shop.css").write_text(_STYLE)
    (folder / "art/base.css").write_text("body { margin: 0; background: #f3efe8; font: 15px Georgia, serif }")
    (folder / "art/dots.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    _write_page(folder, "about", "<h1>About us</h1><div><h2>Since 1990</h2><p>We sell pots, from <b>£5.00</b>.</div>")
    for number in numbers():
        one, colour, width = item(number), _COLOURS[number % 7], 14 + 5 * (number % 4)
        (folder / f"art/{number}.svg").write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 160 90">'
            f'<path d="M{80 - width} 12h{2 * width}q-6 16 10 36t-14 34h-{2 * width - 8}q-30-14-14-34t10-36"'
            f' fill="{colour}"/></svg>'
        )
        facts = f'<dt>Weight<dd class="weight">{300 + 35 * number} g<dt>Code<dd>K-{4100 + 13 * number}'
        _write_page(folder, f"item-{number}", f'<h1>{one["name"]}</h1><p class="price">{one["price"]}<dl>{facts}</dl>')
    for page in (1, 2, 3):
        cards = "".join(map(_card, numbers(page)))
        more = f'<p><a rel="next" href="list-{page + 1}.html">Next</a>' * (page < 3)
        _write_page(folder, f"list-{page}", f'<h1>Kitchen, shelf {page}</h1><div class="grid">{cards}</div>{more}')


def doc(project, name):
    return project.sql("SELECT doc FROM pages WHERE ends_with(id, ?)", [f"{name}.html"])["doc"][0].as_py()


def marks(project, page, *more):
    text = project.page(doc(project, f"list-{page}")).page().text
    found, at = [], 0
    for record in records(page, *more):
        at = text.index(record["name"], at)
        starts = {slot: text.index(value, at) for slot, value in record.items()}
        found.append({slot: [webfoot.Mark(record[slot], n, n + len(record[slot]))] for slot, n in starts.items()})
    return found


def finish(labelling, page):
    labelling.save(doc(labelling.project, f"list-{page}"), marks(labelling.project, page), done=True)


def _card(number):
    one = item(number)
    return (
        f'<div class="card"><img src="art/{number}.svg" alt="">'
        f'<h2><a href="item-{number}.html" title="No. {700 + number}">{one["name"]}</a></h2>'
        f'<p class="maker">{one["maker"]}</p><p class="price">{one["price"]}</p>'
        f'<p class="delivery">Delivery <b>{delivery(number)}</b></p></div>'
    )


def _write_page(folder, name, main):
    (folder / f"{name}.html").write_text(
        f'<!doctype html><meta charset="utf-8"><title>Heron Pottery</title><link rel="stylesheet" href="art/shop.css">'
        '<header><span class="brand">Heron Pottery</span><a href="list-1.html">Shop</a><a href="about.html">About</a>'
        f"</header><main>{main}</main>",
        encoding="utf-8",
    )
