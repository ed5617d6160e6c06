"""Telling what kind of source a file is, from its name or else from its first bytes."""

import mimetypes
import re
from codecs import BOM_UTF8
from functools import cache
from pathlib import PurePosixPath

from webfoot.files import decode, unix_lines
from webfoot.formats.compression import COMPRESSORS
from webfoot.page.readers import HTML, JSON, PDF, SUFFIXES

WARC, ARC, ZIP, WACZ, TAR, MHTML, ROWS, TABLE, CONLLU = "warc arc zip wacz tar mhtml rows table conllu".split()  # noqa: SIM905
WEB_ARCHIVES = (WARC, ARC, WACZ)
ANY_TEXT = "HTML or plain text"

_KINDS = {
    **SUFFIXES,
    **dict.fromkeys((".warc", ".wet"), WARC),
    **dict.fromkeys((".jsonl", ".ndjson"), ROWS),
    **dict.fromkeys((".csv", ".tsv", ".xlsx", ".xlsm", ".parquet"), TABLE),
    **dict.fromkeys((".mhtml", ".mht"), MHTML),
    **dict.fromkeys((".tar", ".tgz"), TAR),
    ".arc": ARC,
    ".zip": ZIP,
    ".wacz": WACZ,
    ".conllu": CONLLU,
}
UNREAD_DOCUMENTS = frozenset(
    {".doc", ".ppt", ".rtf", ".odp", ".fodt", ".pages", ".wpd", ".djvu", ".mobi", ".ps", ".xps"}
)
"""Even in a folder, their owner will want to know that these were left out."""
UNREAD_SHEETS = frozenset({".xls", ".ods", ".numbers"})
_NOT_PROSE = UNREAD_SHEETS | frozenset(
    {".yaml", ".yml", ".toml", ".ini", ".sql", ".tmx", ".tbx", ".xlf", ".ipynb", ".ics", ".mbox"}
)
_BACKUP = re.compile(r"(?:\.(?:bak|old|orig)|~)$", re.IGNORECASE)
"""What editors, `sed -i`, `wget -K` and our own outputs leave beside a file that they change."""
_WHOLE_PAGE = re.compile(r"\s*(?:<[?!][^>]*>\s*){0,20}<(?:!doctype\s+html|html|head|title|body)\b", re.IGNORECASE)
_STARTS = {
    WARC: re.compile(r"WARC/\d"),
    ARC: re.compile(r"filedesc://"),
    MHTML: re.compile(r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related", re.IGNORECASE),
    CONLLU: re.compile(r"(?:#.*\n|\s*\n)*+1(?:-\d)?(?:\t[^\t\n]+){9}\r?\n"),
    JSON: re.compile(r'\s*(?:\[\s*)?\{\s*"'),
    None: re.compile(r"\s*<(?:\?xml|svg\b|rss\b)|%!PS|(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?MIME-Version:"),
}


def suffix_of(name: str) -> str:
    """The suffix that names the format, under any compression.

    >>> suffix_of("crawl.WARC.gz"), suffix_of("notes")
    ('.warc', '')
    """
    path = PurePosixPath(name.lower())
    return (PurePosixPath(path.stem) if path.suffix in COMPRESSORS else path).suffix


def kind_by_name(name: str) -> str | None:
    """One of this module's kinds, or the media type of a single page."""
    return _KINDS.get(suffix_of(name))


def kind_by_content(head: bytes, name: str, named: bool) -> str | None:
    """The kind of a file whose name does not tell. Unless the user `named` it, it must be plainly a page."""
    if not named and _BACKUP.search(name):
        return None
    if head.startswith(b"%PDF-"):
        return PDF
    text = decode(head)
    if _WHOLE_PAGE.match(text) and suffix_of(name) != ".svg":
        return HTML
    if suffix_of(name) in (".doc", ".ppt") and head.startswith(b"PK\x03\x04"):
        return ZIP
    if suffix_of(name) == ".doc" and is_mhtml(head):  # Wikis export their pages "for Word" so.
        return MHTML
    if not named or _is_of_another_type(suffix_of(name)):
        return None
    if head.startswith(b"PK\x03\x04"):
        return ZIP
    if head[257:262] == b"ustar":
        return TAR
    return next((kind for kind, start in _STARTS.items() if start.match(text)), ANY_TEXT if head else ROWS)


def is_mhtml(head: bytes) -> bool:
    return bool(_STARTS[MHTML].match(unix_lines(head.removeprefix(BOM_UTF8).decode("latin-1"))))


def _is_of_another_type(suffix: str) -> bool:
    known = _standard_types().get(suffix, "text/plain")
    return (
        known not in ("text/plain", "text/x-rst", "application/octet-stream") or suffix in _NOT_PROSE | UNREAD_DOCUMENTS
    )


@cache
def _standard_types() -> dict[str, str]:
    """Python's own table, without the system's, so that every machine reads the same files."""
    return mimetypes.MimeTypes().types_map[True]
