"""Superscripts and subscripts of office files. anydoc has no such style, and would turn 10³ into 103.

So their text is fenced, in the file's XML, with characters that Unicode keeps for a program's own use.
"""

import io
import re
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
_TEXT = re.compile(r"(<(?:[wa]:t|text:span)(?:\s[^<>]*)?(?<!/)>)([^<]+)")


def fenced(data: bytes, archive: zipfile.ZipFile) -> bytes:
    """The DOCX, ODT or PPTX file `data`, which `archive` has open, with fences around its raised and lowered text."""
    names, styles, changed = archive.namelist(), {}, {}
    for part in (name for name in _STYLE_PARTS if name in names):
        pieces = _STYLE.split(_read(archive, part))
        for name, definition in zip(pieces[1::2], pieces[2::2], strict=True):
            styles[name] = _tag(definition.partition(":style>")[0])
    for part in filter(_PARTS.fullmatch, names):
        xml = _read(archive, part)
        head, *runs = _RUN.split(xml)
        if len(marked := head + "".join([_fenced_run(run, styles) for run in runs])) > len(xml):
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


def _tag(properties: str) -> str | None:
    """`sup` or `sub`; "" for text that is declared level, and None if nothing is said."""
    if not (found := _POSITION.search(properties)):
        return None
    return "" if found[1] in ("baseline", "0") else "sub" if found[1].startswith(("sub", "-")) else "sup"


def _fenced_run(xml: str, styles: Mapping[str, str | None]) -> str:
    """`xml` reaches from the start of a run to that of the next."""
    if not (text := _TEXT.search(xml)):
        return xml
    properties = xml[: text.start(2)]
    if (tag := _tag(properties)) is None and (style := _STYLE_NAME.search(properties)):
        tag = styles.get(style[1])
    if not tag or not text[2].strip() or "</text:" in properties:
        return xml
    return properties + text[2].join(_FENCES[tag]) + xml[text.end() :]
