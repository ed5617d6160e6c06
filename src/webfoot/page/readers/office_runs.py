"""Rewrites the runs of text in an office file that anydoc would misread: it gives 10³ as 103, and 10‑20 as 1020.

Superscripts and subscripts are fenced with characters that Unicode keeps for a program's own use. Word's no-break
hyphens and symbols become text, and its hidden text goes. So do generated tables of contents and indexes.
"""

import io
import re
import string
import zipfile
from collections.abc import Mapping

_FENCES = {"sup": ("\ufdd0", "\ufdd1"), "sub": ("\ufdd2", "\ufdd3")}
_PARTS = re.compile(
    r"word/(?:document\d*|footnotes|endnotes)\.xml|ppt/(?:slides|notesSlides)/\w+\.xml|content\.xml",
)
_STYLE_PARTS = ("word/styles.xml", "styles.xml", "content.xml")
_STYLE = re.compile(r"""<(?:w|style):style\s[^<>]*?(?:w:styleId|style:name)=["']([^"'<>]*)""")
_STYLE_NAME = re.compile(r"""(?:<w:rStyle w:val|text:style-name)=["']([^"'<>]*)""")
_POSITION = re.compile(r"""(?:<w:vertAlign w:val|style:text-position|\sbaseline)=["'](su[pb]|baseline|-?\d+)""")
_RUN = re.compile(r"(?=<(?:[wa]:r|text:span)[\s>])")
_RUN_ENDS = {"w": "</w:r>", "a": "</a:r>", "t": "</text:span>"}
_HIDDEN = re.compile(r"""<w:vanish(?: w:val=["'](?:1|true|on)["'])?\s*/>""")
_SIGN = re.compile(r"<w:(?:noBreakHyphen|sym)\b[^<>]*/>")
_SYMBOL = re.compile(r"""(?=.*w:font=["']Symbol["']).*w:char=["'][F0]0([0-9A-F]{2})""", re.I)
_SYMBOL_FONT = str.maketrans(
    string.ascii_letters + "-\xa3\xae\xb3\xb4\xb7\xb8\xb9\xbb",
    "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ" + "−≤→≥×•÷≠≈",
) | {ord(same): ord(same) for same in "°±+<=>"}
_ODT_INDEX = re.compile(
    r"<text:(table-of-content|(?:alphabetical|illustration|table|object|user)-index)\s[^<>]*(?<!/)>.*?(?:</text:\1>|\Z)",
    re.S,
)
_INDEX_STYLE = re.compile(r"""<w:name w:val=["']((toc|contents|index) (\d+|heading)|table of figures)["']""", re.I)
"""Word translates the ids of its styles, but not their names."""
_PARAGRAPH = re.compile(r"""<w:pStyle w:val=["']([^"'<>]*).*?(?:</w:p>|\Z)""", re.S)
_TEXT = re.compile(r"(<(?:[wa]:t|text:span)(?:\s[^<>]*)?(?<!/)>)([^<]+)")


def prepared(data: bytes, archive: zipfile.ZipFile) -> bytes:
    """The DOCX, ODT or PPTX file `data`, which `archive` has open, with its runs rewritten."""
    names, styles, changed, index_styles = archive.namelist(), {}, {}, set()
    for part in (name for name in _STYLE_PARTS if name in names):
        pieces = _STYLE.split(_read(archive, part))
        for name, definition in zip(pieces[1::2], pieces[2::2], strict=True):
            styles[name] = _tag(definition := definition.partition(":style>")[0])
            if _INDEX_STYLE.search(definition):
                index_styles.add(name)
    for part in filter(_PARTS.fullmatch, names):
        xml = _read(archive, part)
        head, *runs = _RUN.split(_without_indexes(_SIGN.sub(_as_text, xml), index_styles))
        if (marked := head + "".join([_rewritten(run, styles) for run in runs])) != xml:
            changed[part] = marked.encode(errors="surrogateescape")
    if not changed:
        return data
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(names):
            copy.writestr(name, changed.get(name) or archive.read(name))
    return file.getvalue()


def with_tags(markup: str) -> str:
    """HTML with `<sup>` and `<sub>` for the fences. A word processor may cut one exponent into several runs."""
    for tag, (opening, closing) in _FENCES.items():
        markup = markup.replace(closing + opening, "").replace(opening, f"<{tag}>").replace(closing, f"</{tag}>")
    return markup


def _read(archive: zipfile.ZipFile, name: str) -> str:
    return archive.read(name).decode(errors="surrogateescape")


def _without_indexes(xml: str, styles: set[str]) -> str:
    """In Word, the entries are paragraphs in these `styles`."""
    if styles:
        return _PARAGRAPH.sub(lambda one: _TEXT.sub(r"\1", one[0]) if one[1] in styles else one[0], xml)
    return _ODT_INDEX.sub("", xml)


def _tag(properties: str) -> str | None:
    """`sup` or `sub`; "" for text that is declared level, and None if nothing is said."""
    if not (found := _POSITION.search(properties)):
        return None
    return "" if found[1] in ("baseline", "0") else "sub" if found[1].startswith(("sub", "-")) else "sup"


def _as_text(sign: re.Match[str]) -> str:
    if "noBreakHyphen" in sign[0]:
        return "<w:t>-</w:t>"
    symbol = _SYMBOL.match(sign[0])
    code = symbol and _SYMBOL_FONT.get(int(symbol[1], 16))
    return f"<w:t>&#{code};</w:t>" if code else sign[0]


def _rewritten(xml: str, styles: Mapping[str, str | None]) -> str:
    """`xml` reaches from the start of a run to that of the next."""
    run, end, rest = xml.partition(_RUN_ENDS[xml[1]])
    return _rewritten_run(run, styles) + end + rest


def _rewritten_run(xml: str, styles: Mapping[str, str | None]) -> str:
    if not (text := _TEXT.search(xml)):
        return xml
    properties = xml[: text.start(2)]
    if _HIDDEN.search(properties):
        return _TEXT.sub(r"\1", xml)
    if (tag := _tag(properties)) is None and (style := _STYLE_NAME.search(properties)):
        tag = styles.get(style[1])
    if not tag or not text[2].strip():
        return xml
    return _TEXT.sub(lambda one: one[1] + one[2].join(_FENCES[tag]), xml)
