"""The report as HTML. All that comes from pages is escaped, and only HTTP addresses become links."""

import base64
import re
from collections.abc import Sequence
from pathlib import Path

import jinja2

from webfoot import __version__
from webfoot.formats.charts import Chart, draw
from webfoot.formats.rows import printable
from webfoot.project.report.findings import Findings
from webfoot.project.report.plots import plots
from webfoot.project.statistics import sections as figure_sections
from webfoot.selection import Selection
from webfoot.terminology.terms import Term

_CONTEXT = 70
_LOCAL = re.compile(r"^(?:[/~]|\.\./|\w:[/\\]|file:)|\.\w+(?:[:#]\d+)*$")


def render(found: Sequence[Findings], selection: Selection, fingerprint: str) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"shown": figure_sections.shown, "image": _image, "excerpt": _excerpt, "public": _public}
    environment.tests["web_address"] = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE).fullmatch
    sections = figure_sections.sections([one.figures for one in found])
    page = environment.get_template("report.html").render(
        found=found,
        names=[one.figures.project for one in found],
        sections=sections,
        charts=plots(found, sections),
        selection=selection,
        fingerprint=fingerprint,
        version=__version__,
    )
    return printable(page)


def _public(name: str) -> str:
    r"""A report gets mailed, so of a local file it gives the name without the folders.

    >>> [_public(one) for one in ("/home/ada/a.pdf", r"C:\Ada\r.jsonl:7", "https://a.test/b.pdf", "2024/17")]
    ['a.pdf', 'r.jsonl:7', 'https://a.test/b.pdf', '2024/17']
    """
    return re.split(r"[/\\]", name)[-1] if _LOCAL.search(name) and not re.match(r"https?://", name) else name


def _image(chart: Chart) -> str:
    """As an image of its own, a chart's ids and styles cannot clash with another's."""
    return f"data:image/svg+xml;base64,{base64.b64encode(draw(chart)).decode()}"


def _excerpt(term: Term) -> tuple[str, str, str]:
    """The term in its example, with the words before and after it."""
    variants = "|".join(map(re.escape, sorted(term.variants, key=len, reverse=True)))
    match = re.search(rf"(?<!\w)(?:{variants})(?!\w)", term.example, re.IGNORECASE)
    start, end = match.span() if match else (0, 0)
    before, after = term.example[:start], term.example[end:]
    if len(before) > _CONTEXT:
        before = "… " + before[-_CONTEXT:].split(" ", 1)[-1]
    if len(after) > _CONTEXT:
        after = after[:_CONTEXT].rsplit(" ", 1)[0] + " …"
    return before, term.example[start:end], after
