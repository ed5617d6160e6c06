"""Superscripts, subscripts and MathML as one line of text, in which 10³ is not 103 and 1/2 is not 12."""

import re

from turbohtml import Document, Element, Text

_FIGURES = "0123456789+-−–=(),"
_RAISED = str.maketrans(_FIGURES, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾,")
_LOWERED = str.maketrans(_FIGURES, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎,")
_SCRIPT = re.compile(r"[-+−–(]*[0-9][-+−–=(),0-9 ]*")
_CENTS = re.compile(r"(?<!\b(?:19|20)\d)\d[.,]$")
_SUPER = re.compile(r"vertical-align\s*:\s*super")
_ATOM = re.compile(r"[\w.′]*|.|\([^()]*\)")
_UNSHOWN = frozenset({"annotation", "annotation-xml", "mphantom"})
_INVISIBLE_OPERATORS = str.maketrans("\u2061\u2062\u2063\u2064", "    ")
_DEEPEST = 50


def raised_by_style(document: Document) -> set[Element]:
    """The spans that stand for a `<sup>`, as word processors and their exports write them."""
    return {span for span in document.select("span[style*=super]") if _SUPER.search(span.attr("style") or "")}


def shifted(element: Element, before: str, text: str) -> str:
    """The text of a `<sup>` or `<sub>` that follows `before`, at the same length.

    Only figures are raised: the letters of 1er and 4th are read with their word. The cents of "27.<sup>30</sup>" stay
    level, and so does a subscript that touches no other figure, since people search for CO2.
    """
    if not _SCRIPT.fullmatch(text):
        return text
    if element.tag != "sub":
        return text if len(text) == 2 and _CENTS.search(before) and not element.find("a") else text.translate(_RAISED)
    after = element.next_sibling
    touches = before[-1:].isdigit() or before.endswith(("/", "⁄")) or (type(after) is Text and after.data[:1].isdigit())
    return text.translate(_LOWERED) if touches else text


def linear(element: Element, depth: int = 0) -> str:
    """A MathML formula as it would be typed: (a+b)/2, x², e^(ix), √(x)."""
    if element.tag in _UNSHOWN:
        return ""
    children = [child for child in element if type(child) is Element]
    has_text = any(type(child) is Text and child.data.strip() for child in element)
    if has_text or not children or depth > _DEEPEST:
        return " " if element.tag == "mspace" else element.text.translate(_INVISIBLE_OPERATORS)
    parts = [linear(child, depth + 1) for child in children]
    match element.tag, parts:
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msup", [base, power]:
            return base + _script(power, "^", _RAISED)
        case "msub" | "munder", [base, index]:
            return base + _script(index, "_", _LOWERED)
        case "msubsup" | "munderover", [base, index, power]:
            return base + _script(index, "_", _LOWERED) + _script(power, "^", _RAISED)
        case "mroot", [base, degree]:
            return f"{_grouped(base)}^(1/{degree})"
        case "mtable" | "mtr", _:
            return ("; " if element.tag == "mtable" else " ").join(parts)
    row = ""
    for child, previous, part in zip(children, [None, *children], parts, strict=False):
        # A figure or a letter would be read as more of the fraction or the script that it touches.
        open_ended = child.tag == "mfrac" or (
            previous is not None and previous.tag in ("mfrac", "msup", "msub", "msubsup")
        )
        row += f" {part}" if open_ended and row[-1:].isalnum() and part[:1].isalnum() else part
    return f"√({row})" if element.tag == "msqrt" else f"({row})" if element.tag == "mfenced" else row


def _script(text: str, sign: str, figures: dict[int, int]) -> str:
    return text.translate(figures) if _SCRIPT.fullmatch(text) else sign * (text != "′") + _grouped(text)


def _grouped(text: str) -> str:
    return text if _ATOM.fullmatch(text := text.strip()) else f"({text})"
