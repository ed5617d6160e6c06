"""Opening a PDF file: the lines of its pages, its properties, and why it cannot be read."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

from webfoot.errors import UnreadableError
from webfoot.page.readers.converted import LOCKED
from webfoot.page.readers.pdf.lines import TextLine
from webfoot.page.readers.pdf.reading import PageReader

MAX_PDF_PAGES = 10_000


@dataclass(frozen=True, slots=True)
class PdfText:
    pages: list[list[TextLine]]
    scanned: int
    """How many pages have an image and no text."""
    title: str
    author: str
    created: str


def read_lines(data: bytes) -> PdfText:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PDF_PAGES:
                raise UnreadableError(f"it has more than the limit of {MAX_PDF_PAGES:,} pages")
            pages = list(_pages(document))
            scanned = sum(_has_image(document, number) for number, lines in enumerate(pages) if not lines)
            return PdfText(
                pages, scanned, *(_information(document, key) for key in ("Title", "Author", "CreationDate"))
            )
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise UnreadableError(LOCKED) from None
        raise UnreadableError("it is a damaged or incomplete PDF file") from None


def _has_image(document: pypdfium2.PdfDocument, number: int) -> bool:
    with closing(document[number]) as page:
        return any(True for _ in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))


def _information(document: pypdfium2.PdfDocument, key: str) -> str:
    try:
        return " ".join(document.get_metadata_value(key).replace("\0", "").split())
    except UnicodeError:
        return ""


def _pages(document: pypdfium2.PdfDocument) -> Iterator[list[TextLine]]:
    whole_words: set[str] = set()
    for number in range(len(document)):
        with closing(document[number]) as page, closing(page.get_textpage()) as characters:
            yield PageReader(characters, number + 1, whole_words).lines()
