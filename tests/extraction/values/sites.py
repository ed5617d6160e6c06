"""Made-up sites. Each function draws a page and its records."""

import random

from extraction.labelling import example

from webfoot.extraction.values import learn

WORDS = "amber birch cedar delta ember flint grove heath ivory jade kelp larch moss north opal pine quartz reed".split()  # noqa: SIM905
MENU = "<ul class=menu><li><a href=/>Home</a><li><a href=/help>Help</a></ul>"


def name(draw):
    return " ".join(draw.sample(WORDS, draw.randint(1, 3))).title()


def price(draw):
    return f"{draw.randint(1, 999)}.{draw.randint(10, 99)}"


def product(draw):
    record = {"name": name(draw), "maker": name(draw), "price": price(draw)}
    facts = f"<dl><dt>Maker:<dd class=maker>{record['maker']}<dt>Ships:<dd>Today</dl>"
    return f"{MENU}<h1>{record['name']}</h1>{facts}<p class=price>Now ${record['price']} with tax</p>", [record]


def card(draw):
    record = {"name": name(draw), "maker": name(draw), "price": price(draw)}
    cells = "".join(f"<tr><th>{slot}<td><b>{value}</b>" for slot, value in reversed(record.items()))
    return f"<center><table>{cells}</table></center><address>Write to us</address>", [record]


def listing(draw):
    """Either end of a record is optional."""
    records, items = [], []
    for number in range(draw.randint(6, 9)):
        record = {"badge": "Sale " + price(draw)} if number % 4 == 1 else {}
        record |= {"name": name(draw)} | ({"price": price(draw)} if draw.random() < 0.7 or not number else {})
        records.append(record)
        items.append("<li>" + " ".join(f"<span class={slot}>{value}</span>" for slot, value in record.items()))
    return f"{MENU}<ol>{''.join(items)}</ol>", records


def tagged(draw):
    records = [{"name": name(draw), "tags": draw.sample(WORDS, draw.randint(1, 3))} for _ in range(5)]
    rows = (f"<div><h3>{r['name']}</h3>{', '.join(f'<i>{tag}</i>' for tag in r['tags'])}</div>" for r in records)
    return MENU + "".join(rows), records


def sections(draw):
    records, html = [], MENU
    for section in draw.sample(["Tools", "Toys", "Books", "Lamps", "Rugs"], 3):
        rows = [{"section": section, "name": name(draw), "price": price(draw)} for _ in range(draw.randint(2, 4))]
        cells = "".join(f"<tr><td>{row['name']}<td>{row['price']}" for row in rows)
        html += f"<h2>{section}</h2><table>{cells}</table>"
        records += rows
    return html, records


def columns(draw):
    records = [{"name": name(draw), "price": price(draw)} for _ in range(draw.randint(3, 5))]
    rows = (f"<tr><th>{slot}" + "".join(f"<td>{record[slot]}" for record in records) for slot in ("name", "price"))
    return f"{MENU}<table>{''.join(rows)}</table>", records


def gallery(draw):
    records = [
        {"link": f"/item/{price(draw)}", "image": f"/img/{price(draw)}.jpg", "name": name(draw)} for _ in range(5)
    ]
    items = (f"<div class=tile><a href={r['link']}><img src={r['image']}></a><p>{r['name']}</p></div>" for r in records)
    return f"<img src=/logo.png>{MENU}{''.join(items)}<a href=/next>Next</a>", records


def declaring(draw):
    record = {"name": name(draw), "code": f"X{draw.randint(1000, 9999)}", "price": price(draw)}
    data = f'{{"@type": "Product", "offers": {{"@type": "Offer", "price": "{record["price"]}"}}}}'
    head = f"<meta name=sku content={record['code']}><script type=application/ld+json>{data}</script>"
    return f"{head}{MENU}<h1>{record['name']}</h1>", [record]


def declaring_a_list(draw):
    html, records = sections(draw)
    code = f"X{draw.randint(1000, 9999)}"
    return f"<meta name=shop content={code}>{html}", [record | {"shop": code} for record in records]


def recipe(draw):
    items = [f"{draw.randint(1, 9)} cups {word}" for word in draw.sample(WORDS, draw.randint(3, 7))]
    lines = "".join(f"<li><b>{item[:6]}</b>{item[6:]}" for item in items)
    title = name(draw)
    return f"{MENU}<h1>{title}</h1><ul class=items>{lines}</ul><p>Stir.</p>", [{"title": title, "items": items}]


def bulletin(draw):
    records, lines = [], []
    for day in draw.sample(["MONDAY", "TUESDAY NIGHT", "WEDNESDAY", "FRIDAY", "SUNDAY NIGHT"], 5):
        slot, degrees = draw.choice(["high", "low"]), draw.choice([f"{draw.randint(10, 99)}", "mid 40s", "upper 20s"])
        sky = draw.choice(["Sunny", "Mostly cloudy", "Rain likely after noon", "Snow, then clear"])
        records.append({"day": day, "sky": sky, slot: degrees})
        lines.append(f".{day}...{sky}. {slot.title()} near {degrees}. Wind {draw.randint(1, 9)} mph.")
    return "Forecast issued at 4 PM\n\n" + "\n".join(lines), records


def unspaced(draw):
    record = {"city": draw.choice(["東京", "大阪", "名古屋", "札幌", "神戸"]), "high": str(draw.randint(5, 35))}
    return f"{MENU}<p>今日の{record['city']}の最高気温は{record['high']}度です。</p>", [record]


def pages(make, numbers):
    return [make(random.Random(number)) for number in numbers]


def learned(*labelled):
    return learn([example(html, records, f"p{number}") for number, (html, records) in enumerate(labelled)])
