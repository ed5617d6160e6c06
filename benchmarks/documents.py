"""The text of PDF files, beside pdftotext: F1 of runs of four words, and pages per CPU second.

python benchmarks/documents.py DATA
"""

import json
import lzma
import re
import shutil
import sys
import unicodedata
from collections import Counter
from pathlib import Path
from statistics import mean

import pypdfium2

_COPIES = 10


def f1(found: str, truth: str) -> float:
    """In percent. A run may not cross a line feed in `found`, nor a blank line in `truth`."""
    ours, theirs = _runs(found, "\n"), _runs(truth, "\n\n")
    return 200 * (ours & theirs).total() / (ours.total() + theirs.total())


def truth_of(path: Path) -> str:
    return lzma.decompress(path.with_suffix(".txt.xz").read_bytes()).decode()


def _runs(text: str, border: str) -> Counter[tuple[str, ...]]:
    parts = (re.findall(r"\w+", part) for part in unicodedata.normalize("NFKC", text).split(border))
    return Counter(tuple(words[i : i + 4]) for words in parts for i in range(len(words) - 3))


def main(data: Path) -> None:
    from measuring import WEBFOOT, measure, print_table

    paths = sorted((data / "documents").glob("*.pdf"))
    pages = sum(len(pypdfium2.PdfDocument(path)) for path in paths)
    command = [*WEBFOOT, "text", "--workers", "1", "--format", "jsonl"]
    once, many = measure([*command, *paths]), measure([*command, *paths * _COPIES])
    texts = [json.loads(line)["text"] for line in once.output.splitlines()]
    score = mean(map(f1, texts, map(truth_of, paths)))
    rows = [("Webfoot", f"{score:.1f}", round(pages / once.cpu), round(_COPIES * pages / many.cpu))]
    if shutil.which("pdftotext"):
        runs = [measure(["pdftotext", path, "-"]) for path in paths]
        variants = ((run.output, re.sub(r"(?<!\n)\n(?!\n)", " ", run.output)) for run in runs)
        score = mean(max(f1(text, truth_of(path)) for text in both) for both, path in zip(variants, paths, strict=True))
        rows.append(("pdftotext", f"{score:.1f}", *[round(pages / sum(run.cpu for run in runs))] * 2))
    print_table(["Reader", "F1", f"Pages per CPU second, {pages} pages", f"{_COPIES * pages:,} pages"], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
