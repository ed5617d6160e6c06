"""Program code that is laid out in lines without a `<pre>`."""

import re
from itertools import chain

from turbohtml import Document, Element, Text

_HIGHLIGHTERS = re.compile(r"js-file-line-container|crayon-table|syntaxhighlighter")
"""The classes of tables in which highlighters put a row or a `<div>` for each line."""
_KEEPS_SPACES = re.compile(r"white-space:\s*pre(-wrap)?\s*(?:[;!]|$)", re.IGNORECASE)
_SOURCE_SPACES = re.compile(r"[ \t\n]+")


def find_listings(document: Document) -> set[Element]:
    """The elements to read as if they were `<pre>`."""
    found = set(filter(_is_styled_as_code, document.select("[style*=white-space]")))
    found.update(code for code in document.find_all("code") if code not in found and _has_lines(code))
    found.update(table for table in document.find_all("table") if _is_highlighted(table))
    return found


def _is_highlighted(table: Element) -> bool:
    around = table.parent.attr("class") if isinstance(table.parent, Element) else ""
    return bool(_HIGHLIGHTERS.search(f"{table.attr('class')} {around}"))


def _is_styled_as_code(element: Element) -> bool:
    """Whether its style keeps its lines. Pasted prose and comments have `pre-wrap` too, so that needs another sign."""
    style = element.attr("style") or ""
    if not (values := _KEEPS_SPACES.findall(style)):
        return False
    if values[-1] and "code" not in f"{element.tag} {element.attr('class')}" and "monospace" not in style:
        return False
    return "\n" in element.text.strip() or element.select_one("br, div") is not None


def _has_lines(code: Element) -> bool:
    """Whether a `<code>` holds `<br>` tags, or line feeds and all the text of its parent."""
    parent = code.parent
    if not isinstance(parent, Element) or parent.tag == "pre":
        return False
    if code.find("br"):
        if not code.closest("pre"):
            _collapse_source_lines(code)
        return True
    if parent.tag not in ("div", "figure") or "\n" not in code.text.strip():
        return False
    return not any(sibling.text.strip() for sibling in chain(code.previous_siblings, code.next_siblings))


def _collapse_source_lines(code: Element) -> None:
    """Where `<br>` ends the lines, the source's own line feeds and indentation are not shown."""
    opens_line = True
    for node in code.descendants:
        if type(node) is Text and node.data:
            data = _SOURCE_SPACES.sub(" ", node.data)
            node.data = data.lstrip(" ") if opens_line else data
            opens_line = opens_line and not node.data
        elif type(node) is Element and node.tag == "br":
            opens_line = True
