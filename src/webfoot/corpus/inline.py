"""The text of one block as its reader sees it: words that a style sheet sets apart, marks of notes, powers."""

import re
from collections.abc import Iterator

from webfoot.page import Block, Node, Run

_LABELS = frozenset({"a", "span", "time", "label", "small"})
_GLUED = re.compile(r"(?<=[^\W\d][a-zß-ÿ])(?:[A-ZÀ-Þ]\w|[$€£]?\d)|(?<=\d)(?:[A-ZÀ-Þ][a-z]|[$€£]\d)")
_RAISED_FIGURES = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LEVELLED = str.maketrans(_RAISED_FIGURES + "⁽⁾⁻", "0123456789()-")
_NOTE_MARK = re.compile(r"[\[(]?(?:(?:[a-zA-Z]{1,4} )?\d{1,3}|[a-z]|[*†‡§]+)[\])]?")
_LONGEST_MARK = 10
_NOTE_NAMES = re.compile(r"noteref|footnote|#(?:_?ftn|_?edn|fn|note|cite_note)", re.IGNORECASE)
_ENDINGS = re.compile(
    r"st|nd|rd|th|[eè]?(?:re?|me)s?|n?des?|es?|[oaºª]s?|lles?|ste|te?|gr|ie|h|[^\w(+−-].*", re.IGNORECASE
)
"""Raised letters that are read with their word: 4th, 1er, XIXe, Mme, 2º."""
_WORD_BEFORE = re.compile(r"[^\W\d]{4}[.,;:]?$")
_SIGNS = {"TM": "™", "tm": "™", "SM": "℠"}


def shown_text(block: Block) -> str:
    """The block's text, with the changes of `pieces`."""
    if len(block.runs) == 1:
        return block.text.replace("\xad", "")
    return "".join([gap + words for gap, words, _ in pieces(block)])


def pieces(block: Block) -> Iterator[tuple[str, str, Node]]:
    """For each run: the white space before it, its text, and its element.

    A space parts elements whose words would run together, such as a name and a date. The mark of a note is put in
    brackets, and a power that Unicode cannot raise gets a caret. A soft hyphen, which would split its word, goes.
    """
    text, offset, read = block.text, block.start, 0
    previous = None
    for run in block.runs:
        node, start, end = run.node, run.start - offset, run.end - offset
        gap, words = text[read:start], text[start:end]
        if node.linked and end - start <= _LONGEST_MARK and note_link(block, run):
            words = words.translate(_LEVELLED)
            words = words if words[0] in "[(" or text[start - 1 : start] == "[" else f"[{words}]"
        elif previous and not gap:
            if power := _superscript(node):
                words = _raised(power, run, words, text[max(start - 5, 0) : start])
            elif (
                previous.tag in _LABELS and node.tag in _LABELS and previous is not node and _GLUED.match(text, start)
            ) or (text[start - 1] in _RAISED_FIGURES and len(words) > 2 and words[:3].isalpha()):
                gap = " "
        yield gap, words.replace("\xad", ""), node
        previous, read = node, end


def note_link(block: Block, run: Run) -> str | None:
    """The id of the note that the run refers to, if it is the linked mark of one."""
    node: Node | None = run.node
    if not run.node.linked or run.end - run.start > _LONGEST_MARK or run.start == block.start:
        return None
    while node and node.tag != "a":
        node = node.parent
    if node is None or "#" not in (address := node.attr("href")):
        return None
    words = block.text[run.start - block.start : run.end - block.start].translate(_LEVELLED)
    if not _NOTE_MARK.fullmatch(words):
        return None
    is_raised = _superscript(run.node) or _superscript(node)
    is_note = is_raised or words[0] == "[" or _NOTE_NAMES.search(f"{node.attr('role')} {node.attr('class')} {address}")
    return address.partition("#")[2] or "#" if is_note else None


def _superscript(node: Node) -> Node | None:
    return node if node.tag == "sup" else node.parent if node.parent and node.parent.tag == "sup" else None


def _raised(power: Node, run: Run, words: str, before: str) -> str:
    """A run of a `<sup>` that touches the text before it. The walk has already raised its figures."""
    opens, closes = run.start == power.start, run.end == power.end
    if opens and closes:
        if words in _SIGNS:
            return _SIGNS[words]
        if (
            words[-1] in _RAISED_FIGURES + "⁾⁺⁻"
            or _ENDINGS.fullmatch(words)
            or (before.endswith((".", ",")) and words.isdigit())
        ):
            return words
        if _WORD_BEFORE.search(before):
            return f"[{words}]"
        return f"^{words}" if words.isalnum() or len(words) == 1 else f"^({words})"
    if not (words[0].isalnum() or words[0] in "+−-") or words[0] in _RAISED_FIGURES or (not opens and "[" in before):
        return words
    return "^" * opens + words
