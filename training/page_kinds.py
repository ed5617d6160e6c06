"""Fit the weights by which discovery tells a list from a detail page, and cross-validate them by site.

    WEBFOOT_DATA=... python training/page_kinds.py

It prints the accuracy on left-out sites, then the weights to put in `extraction/discovery/kinds.py`.
"""

import json
import lzma
import os
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

from webfoot.extraction.discovery.kinds import mean_signs
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.ranking import weigh
from webfoot.extraction.discovery.survey import best_lists
from webfoot.page import read_page

IS_LIST = {"listing": True, "collection": True, "product": False, "article": False}
DOC = Path("/usr/share/doc")
# Model-labelled pages of Debian's python3.11-doc, postgresql-doc-15 and debian-handbook.
MANUALS = {
    "postgresql-doc-15/html/catalog-pg-*.html": True,
    "postgresql-doc-15/html/infoschema-r*.html": True,
    "postgresql-doc-15/html/runtime-config-*.html": True,
    "postgresql-doc-15/html/errcodes-appendix.html": True,
    "postgresql-doc-15/html/acronyms.html": True,
    "postgresql-doc-15/html/glossary.html": True,
    "python3.11/html/glossary.html": True,
    "python3.11/html/py-modindex.html": True,
    "python3.11/html/c-api/[d-m]*.html": True,
    "postgresql-doc-15/html/sql-drop*.html": False,
    "postgresql-doc-15/html/tutorial-*.html": False,
    "python3.11/html/tutorial/*.html": False,
    "debian-handbook/html/en-US/sect.*.html": False,
}
PENALTY = 0.3
FOLDS = 10

Case = tuple[str, str, bool, dict[str, float]]
"""A set, a site, whether its pages are lists, and their signs."""


def rows(path: Path) -> Iterator[dict]:
    with lzma.open(path, "rt", encoding="utf-8", newline="\n") as file:
        yield from map(json.loads, file)


def signs_of(contents: list[str]) -> dict[str, float] | None:
    listings = next(best_lists(weigh([Outline(read_page(content, "text/html")) for content in contents])), None)
    return mean_signs(listings) if listings else None


def cases(data: Path) -> Iterator[Case]:
    """Each site of the extraction sets counts twice: as its first page alone, and as several pages."""
    for name in "swde", "recipes", "wien", "shops", "irregular":
        sites = defaultdict(list)
        for page in rows(data / "extraction" / f"{name}.jsonl.xz"):
            sites[page["group"]].append(page)
        for site, pages in sites.items():
            is_list = any(len(page["records"]) > 1 for page in pages)
            for label, count in ("one page", 1), ("several", 10):
                if signs := signs_of([page["content"] for page in pages[:count]]):
                    yield f"{name}, {label}", site, is_list, signs
    for pattern, is_list in MANUALS.items():
        contents = [path.read_text("utf-8") for path in sorted(DOC.glob(pattern))[:40:4]]
        for label, own in (
            ("one page", contents[:1]),
            ("one page", contents[1:2]),
            ("several", contents[:10] * (len(contents) > 1)),
        ):
            if own and (signs := signs_of(own)):
                yield f"manuals, {label}", pattern, is_list, signs
    for page in rows(data / "maintext" / "wcxb.jsonl.xz"):
        if page["type"] in IS_LIST and (signs := signs_of([page["html"]])):
            yield f"wcxb {page['type']}", urlsplit(page["url"]).hostname or "", IS_LIST[page["type"]], signs


def fit(signs: np.ndarray, labels: np.ndarray, importance: np.ndarray) -> np.ndarray:
    """Logistic regression with an L2 penalty, by Newton's method."""
    weights, penalty = np.zeros(signs.shape[1]), PENALTY * np.eye(signs.shape[1])
    penalty[0, 0] = 0
    for _ in range(30):
        chance = 1 / (1 + np.exp(-signs @ weights))
        gradient = signs.T @ (importance * (chance - labels)) + penalty @ weights
        weights -= np.linalg.solve(signs.T * (importance * chance * (1 - chance)) @ signs + penalty, gradient)
    return weights


def report(found: list[Case]) -> None:
    names = list(found[0][3])
    signs, labels = (
        np.array([[case[3][name] for name in names] for case in found]),
        np.array([case[2] for case in found]),
    )
    # The small sets stand for kinds of pages that the large one lacks.
    importance = np.array([1 if case[0].startswith(("wcxb", "recipes")) else 3 for case in found])
    folds, right = np.array([zlib.crc32(case[1].encode()) % FOLDS for case in found]), np.zeros(len(found), bool)
    for fold in range(FOLDS):
        out = folds == fold
        right[out] = (signs[out] @ fit(signs[~out], labels[~out], importance[~out]) > 0) == labels[out]
    for name in dict.fromkeys(case[0] for case in found):
        own = [(case[1], ok) for case, ok in zip(found, right, strict=True) if case[0] == name]
        print(
            f"{name}: {sum(ok for _, ok in own)} of {len(own)}; wrong: {' '.join(site for site, ok in own if not ok)}"
        )
    print(f"all: {right.sum()} of {len(found)}")
    print(dict(zip(names, fit(signs, labels, importance).round(2).tolist(), strict=True)))


if __name__ == "__main__":
    report(list(cases(Path(os.environ["WEBFOOT_DATA"]))))
