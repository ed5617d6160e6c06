"""Writes the fixtures of a release. Run it with that release installed: `python make.py 0.1.0`.

The pages are made up, and served on loopback. `expected.json` holds their true records, and the terms and search hits
that the release gave.
"""

import json
import random
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import webfoot

ADJECTIVES = ["Brass", "Copper", "Folding", "Pocket", "Marine", "Heavy"]
NOUNS = ["compass", "lantern", "anchor", "sextant", "barometer", "winch"]
USES = [
    "It keeps its bearing in a heavy swell, and the deck crew can read it at night.",
    "Salt water does it no harm, since the bronze housing is sealed at the factory.",
    "The harbour master recommends it for every sailing boat that leaves the bay.",
    "A spare rubber gasket comes with it, so the bronze housing stays dry for years.",
    "On a small sailing boat it fits under the chart table, beside the tide tables.",
    "The deck crew should rinse off the salt water after every long passage.",
]
DAYS = ["Today", "Tonight", "Friday", "Saturday"]
SKIES = ["Sunny", "Mostly cloudy", "Light rain", "Patchy fog", "Clear"]


def frame(title, body):
    menu = '<nav><a href="/">Home</a> <a href="/list/2">Page 2</a> <a href="/list/3">Page 3</a></nav>'
    return f"<!doctype html><html lang=en><title>{title} | Chandlery</title>{menu}<main>{body}</main></html>"


def site():
    """Each path's page and records."""
    draw, pages, items = random.Random(1), {}, []
    for number in range(12):
        name = f"{ADJECTIVES[number % 6]} {NOUNS[(number + number // 6) % 6]}"
        price, weight = f"${draw.randrange(12, 240)}.{draw.randrange(10, 99)}", f"{draw.randrange(2, 90)} kg"
        about = f"The {name.lower()} is made in our own workshop. " + " ".join(draw.sample(USES, 3))
        body = (
            f"<h1>{name}</h1><p class=about>{about}</p><table><tr><th>Weight:<td>{weight}<tr><th>Price:<td>{price}"
            f"</table><ul class=tags><li>deck<li>{name.split()[1]}s</ul>"
        )
        record = {"name": name, "weight": weight, "tag": ["deck", f"{name.split()[1]}s"]}
        pages[f"/item/{number}"] = frame(name, body), [record]
        items.append({"title": name, "price": price, "link": f"/item/{number}"})
    for number, path in enumerate(["/", "/list/2", "/list/3"]):
        shown = items[4 * number : 4 * number + 4]
        cards = "".join(
            f'<li class=card><a href="{one["link"]}">{one["title"]}</a> <span class=price>{one["price"]}</span>'
            for one in shown
        )
        notice = "<p hidden>Your basket is empty.</p><p>All in our 200 m<sup>2</sup> store.<sup>1</sup></p>"
        pages[path] = frame("Stock", f"<h1>Our stock</h1>{notice}<ul class=stock>{cards}</ul>"), shown
    return pages


def bulletin(number):
    """Running text, for which the rules get a cue table."""
    draw, lines, records = random.Random(number), [], []
    for day in DAYS[number % 2 :][:3]:
        sky, high = draw.choice(SKIES), str(draw.randrange(40, 90))
        lines.append(f".{day}...{sky}. {draw.choice(['High', 'Highs near'])} {high}. Wind {draw.randrange(5, 30)} mph.")
        records.append({"day": day, "sky": sky, "high": high})
    return "Coastal forecast\n\n" + "\n".join(lines) + "\n", records


def serve(pages):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in pages else 404)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(pages.get(self.path, [""])[0].encode())

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


def label(project, labelling, url, records, done):
    """Mark each value where it next stands in the page's body, as one would in the app."""
    [doc] = project.sql("SELECT doc FROM pages WHERE url = $url", {"url": url})["doc"].to_pylist()
    text, marked = project.page(doc).page().text, []
    end = text.index("Page 3")
    for record in records:
        marked.append({})
        for slot, value in record.items():
            if slot == "link":
                marked[-1][slot] = [webfoot.Mark(value)]
            else:
                end = text.index(value, end) + len(value)
                marked[-1][slot] = [webfoot.Mark(value, end - len(value), end)]
    labelling.save(doc, marked, done)


def main(folder):
    shutil.rmtree(folder, ignore_errors=True)
    pages = site()
    root = serve(pages)
    project = webfoot.Project(folder / "project")
    project.crawl([root + "/"], delay=0)
    labelling = webfoot.Labelling(project, "stock")
    label(project, labelling, root + "/", pages["/"][1], done=True)
    label(project, labelling, root + "/list/2", pages["/list/2"][1][:2], done=False)
    labelling.publish()
    project.add_rules(webfoot.learn([pages["/item/0"], pages["/item/1"]]), name="items", match="*/item/*")
    project.run()

    bulletins = [bulletin(number) for number in range(8)]
    webfoot.learn(bulletins[:5]).save(folder / "cues.yaml")
    fields = webfoot.learn(bulletins[:5], method="fields", domain="weather")
    fields.save(folder / "fields.yaml")
    expected = {
        "root": root,
        "records": {path: records for path, (_, records) in pages.items()},
        "terms": [term.term for term in project.terms(top=10)],
        "hits": sorted(hit.id for hit in project.search("lantern", top=20)),
        "bulletins": [{"text": text, "cues": found, "fields": fields.extract(text)} for text, found in bulletins[5:]],
    }
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    main(Path(__file__).parent / sys.argv[1])
