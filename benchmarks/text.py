"""Main text beside trafilatura, a corpus from WARC beside datatrove, and pages of extreme depth and size.

The shipped model was trained on three of the four sets. Their F1 is therefore given only for `--held-out FILE`,
which `training/maintext.py DATA --held-out FILE` writes.
"""

import argparse
import json
import re
import tempfile
import unicodedata
from pathlib import Path
from statistics import fmean

from measuring import WEBFOOT, Cost, measure, print_table
from text_scores import SETS, Row, f1, read_set, without_headline

from webfoot.web.warc.writing import record

PEERS = Path(__file__).with_name("peers")
UNSEEN = "daniel"
COSTS = ["Pages per CPU s", "Peak MB"]


def texts_by_id(output: str) -> dict[str, Row]:
    return {row["id"]: row for row in map(json.loads, filter(None, output.split("\n")))}


def scores(sets: dict[str, list[Row]], found: dict[str, Row]) -> list[str]:
    """The F1 of each set for which there are texts. The gold of `articles` has no headline."""

    def text(name: str, row: Row) -> str:
        return without_headline(row["text"], row.get("title")) if name == "articles" else row["text"]

    return [
        f"{f1(name, rows, [text(name, found[row['id']]) for row in rows]):.1f}" if rows[0]["id"] in found else "-"
        for name, rows in sets.items()
    ]


def metadata(data: Path, found: dict[str, Row]) -> None:
    """The share of right answers among the labelled pages of `snippets`. Names and titles need the same words."""
    labels = [row for row in read_set(data, "metadata/snippets") if row["id"] in found]

    def words(value: str | list[str] | None) -> set[str]:
        text = " ".join(value) if isinstance(value, list) else value or ""
        return set(re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold())) - {"and", "und", "et"}

    def right(key: str) -> str:
        compared = str if key == "date" else words
        share = fmean(compared(found[row["id"]][key]) == compared(row[key]) for row in labels if row.get(key))
        return f"{100 * share:.1f}"

    keys = ["title", "author", "date"]
    print_table(["Right, %", *keys], [["webfoot", *map(right, keys)]])


def costs(cost: Cost, pages: int) -> list[str]:
    return [f"{pages / cost.cpu:.1f}", f"{cost.peak_mb:.0f}"]


def main_text(data: Path, sets: dict[str, list[Row]], folder: Path, peers: str | None, held_out: Path | None) -> None:
    pages = [{key: row[key] for key in ("id", "url", "html")} for rows in sets.values() for row in rows]
    path = folder / "pages.jsonl"
    path.write_text("".join(json.dumps(page, ensure_ascii=False) + "\n" for page in pages), "utf-8")
    cost = measure([*WEBFOOT, "text", path, "--workers", 1, "--format", "jsonl"])
    shipped = texts_by_id(cost.output)
    texts = texts_by_id(held_out.read_text("utf-8")) if held_out else {}
    texts |= {row["id"]: shipped[row["id"]] for row in sets[UNSEEN]}
    table = [["webfoot, with metadata and language", *scores(sets, texts), *costs(cost, len(pages))]]
    if peers:
        command = [peers, PEERS / "trafilatura_text.py", path]
        cost = measure(command)
        table.append(["trafilatura, text alone", *scores(sets, texts_by_id(cost.output)), *costs(cost, len(pages))])
        cost = measure([*command, "--metadata"])
        table.append(["trafilatura, with title and date", *scores(sets, {}), *costs(cost, len(pages))])
    print_table(["Main text, F1", *sets, *COSTS], table)
    metadata(data, shipped)


def corpus(sets: dict[str, list[Row]], folder: Path, peers: str | None) -> None:
    pages = [row for rows in sets.values() for row in rows]
    warc = folder / "warc" / "pages.warc.gz"
    warc.parent.mkdir()
    warc.write_bytes(b"".join(map(response, pages)))
    cost = measure([*WEBFOOT, "corpus", warc, "-p", folder / "project", "--workers", 1])
    table = [["webfoot corpus", *costs(cost, len(pages))]]
    if peers:
        cost = measure([peers, PEERS / "datatrove_chain.py", warc.parent, folder / "datatrove"])
        table.append(["datatrove", *costs(cost, len(pages))])
    print_table(["From WARC, with language and duplicates", *COSTS], table)


def response(row: Row) -> bytes:
    body = row["html"].encode()
    head = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: %d\r\n\r\n" % len(body)
    address = f"{(row['url'] or 'http://unknown.example/').partition('#')[0]}?{row['id']}"
    fields = {"WARC-Target-URI": address, "WARC-Identified-Payload-Type": "text/html"}
    return record("response", "application/http; msgtype=response", head + body, fields)


def extremes(folder: Path) -> None:
    sentence = "Gauge {} stood a little higher this morning than it did last night, and the ferry ran on time."
    shapes = {
        "100,000 nested elements, text at the bottom": ("<div>" * 100_000 + "<p>{}</p>", 1),
        "100,000 nested elements, text in each": ("<div>{}", 100_000),
        "20 MB of one-sentence paragraphs": ("<p>{}</p>", 195_000),
        "20 MB in one paragraph": ("{} ", 205_000),
        "20 MB of table rows": ("<tr><td>North pier</td><td>{}</td></tr>", 150_000),
    }
    table = []
    for name, (shape, count) in shapes.items():
        path = folder / "extreme.html"
        body = "".join(shape.format(sentence.format(number)) for number in range(count))
        path.write_text(f"<html><body>{'<table>' * ('<tr>' in shape)}{body}")
        cost = measure([*WEBFOOT, "text", path, "--format", "jsonl"])
        table.append([name, f"{cost.cpu:.1f}", f"{cost.peak_mb:.0f}", count - cost.output.count("ferry ran on time")])
    print_table(["One page", "CPU s", "Peak MB", "Sentences lost"], table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", metavar="PYTHON", help="a Python with the packages of peers/text.txt")
    parser.add_argument("--held-out", type=Path, metavar="FILE")
    parser.add_argument("--only", choices=["text", "corpus", "extremes"])
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth page")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.only != "extremes":
            sets = {name: read_set(arguments.data, name)[:: arguments.every] for name in SETS}
        if arguments.only in (None, "text"):
            main_text(arguments.data, sets, Path(folder), arguments.peers, arguments.held_out)
        if arguments.only in (None, "corpus"):
            corpus(sets, Path(folder), arguments.peers)
        if arguments.only in (None, "extremes"):
            extremes(Path(folder))


if __name__ == "__main__":
    main()
