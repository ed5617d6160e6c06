"""DOCX, ODT, PPTX and EPUB as HTML. This is the only module that knows anydoc, and it calls nothing that uploads."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from html import escape
from xml.etree import ElementTree

import anydoc

from webfoot.errors import UnreadableError
from webfoot.page.readers import epub, office_runs
from webfoot.page.readers.converted import LOCKED, whole_page

MAX_UNPACKED_BYTES = 1 << 30
MAX_MARKUP_BYTES = 128 << 20
_PROPERTIES = re.compile(r"docProps/core\.xml|meta\.xml|.*\.opf")


def to_html(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive.infolist())
            facts = _properties(archive)
            top = epub.root(archive)
            body = _body(data, archive) if top is None else epub.body(archive, top)
    except anydoc.EncryptedError:
        raise UnreadableError(LOCKED) from None
    except anydoc.ResourceLimitError as error:
        raise UnreadableError(f"it is past a limit of unpacking ({error})") from None
    except (anydoc.ConvertError, zipfile.BadZipFile, zlib.error, KeyError, ElementTree.ParseError) as error:
        locked = "EncryptedPackage".encode("utf-16-le") in data  # Office wraps a locked file in its older container.
        raise UnreadableError(LOCKED if locked else f"it is damaged, or not what its name says ({error})") from None
    if not re.search(r">[^<]*[^<\s]", body):
        raise UnreadableError("it has no text")
    author = facts.get("initial-creator") or facts.get("creator", "")
    date = facts.get("created") or facts.get("creation-date") or facts.get("date", "")
    return whole_page(body, facts.get("title", ""), author, date[:10])


def _check_size(members: list[zipfile.ZipInfo]) -> None:
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise UnreadableError(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 30} GB")
    if sum(member.file_size for member in members if member.filename.endswith(("ml", ".htm"))) > MAX_MARKUP_BYTES:
        raise UnreadableError(f"its XML unpacks to more than the limit of {MAX_MARKUP_BYTES >> 20} MB")


def _body(data: bytes, archive: zipfile.ZipFile) -> str:
    document = anydoc.to_document(office_runs.prepared(data, archive))
    return office_runs.with_tags(_blocks(document.blocks) + "".join(_blocks(note.blocks) for note in document.notes))


def _properties(archive: zipfile.ZipFile) -> dict[str, str]:
    """The Dublin Core properties, which all four formats keep in one XML file."""
    name = next(filter(_PROPERTIES.fullmatch, archive.namelist()), None)
    try:
        elements = list(ElementTree.fromstring(archive.read(name)).iter()) if name else []
    except (ElementTree.ParseError, RuntimeError):
        return {}
    values: dict[str, list[str]] = {}
    for element in elements:
        if text := " ".join((element.text or "").split()):
            values.setdefault(element.tag.rpartition("}")[2], []).append(text)
    return {key: "; ".join(texts) if key == "creator" else texts[0] for key, texts in values.items()}


def _blocks(blocks: Iterable[anydoc.Block]) -> str:
    return "".join(map(_block, blocks))


def _block(block: anydoc.Block) -> str:
    if block.list:
        tag = "ul" if block.list.marker == "bullet" else "ol"
        items = "".join(f"<li>{_blocks(item.blocks)}</li>" for item in block.list.items)
        return f'<{tag} start="{block.list.start}">{items}</{tag}>'
    if block.table:
        return f"<table>{''.join(_rows(block.table))}</table>"
    if block.blocks:
        return f"<blockquote>{_blocks(block.blocks)}</blockquote>"
    if block.text:
        return f"<pre>{escape(block.text)}</pre>"
    tag = f"h{block.level or 1}" if block.kind == "heading" else "p"
    return f"<{tag}>{_inlines(block.content or ())}</{tag}>"


def _rows(table: anydoc.Table) -> Iterator[str]:
    for number, row in enumerate(table.grid):
        tag = "th" if number < table.header_rows else "td"
        yield "<tr>"
        for cell in (slot.cell for slot in row if slot.cell):
            spans = f' colspan="{cell.col_span}" rowspan="{cell.row_span}"' if cell.col_span * cell.row_span > 1 else ""
            yield f"<{tag}{spans}>{_blocks(cell.blocks)}</{tag}>"


def _inlines(inlines: Iterable[anydoc.Inline]) -> str:
    return "".join(map(_inline, inlines))


def _inline(inline: anydoc.Inline) -> str:
    if inline.kind == "line_break":
        return "<br>"
    if inline.kind == "link":
        text, target = _inlines(inline.content or ()), inline.target
        return f'<a href="{escape(target.value)}">{text}</a>' if target and target.kind == "external" else text
    text = escape(inline.text or "")
    if style := inline.style:
        for tag, applies in (("code", style.code), ("s", style.strike), ("i", style.italic), ("b", style.bold)):
            text = f"<{tag}>{text}</{tag}>" if applies else text
    return text
