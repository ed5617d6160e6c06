"""trafilatura over JSON Lines: `trafilatura_text.py PAGES [--metadata]` prints a row {id, text} for each page."""

import json
import sys
from pathlib import Path

import trafilatura

with Path(sys.argv[1]).open("rb") as lines:
    for row in map(json.loads, lines):
        options = {"url": row["url"], "include_comments": False, "with_metadata": "--metadata" in sys.argv}
        print(json.dumps({"id": row["id"], "text": trafilatura.extract(row["html"], **options) or ""}))
