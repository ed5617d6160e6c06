"""TEI P5: a `teiCorpus` with a `TEI` element for each document."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from webfoot.formats.prose import Prose, one_line
from webfoot.formats.rows import as_text, printable
from webfoot.lang.identify import UNKNOWN

_CORPUS_HEADER = """<?xml version="1.0" encoding="UTF-8"?>
<teiCorpus xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc>
<titleStmt><title>{title}</title></titleStmt>
<publicationStmt><p>Compiled with Webfoot. The texts remain the property of their publishers.</p></publicationStmt>
<sourceDesc><p>Each document names its source.</p></sourceDesc>
</fileDesc></teiHeader>
"""


def to_tei(documents: Iterable[Prose], title: str) -> Iterator[str]:
    """The schema asks for at least one document. Characters that XML forbids become U+FFFD."""
    yield _CORPUS_HEADER.format(title=_text(title))
    for document in documents:
        lang = "und" if document.lang == UNKNOWN else escape(document.lang)
        body = "\n".join(_body(document)) or "<p/>"
        yield f'<TEI>\n{_header(document)}\n<text xml:lang="{lang}"><body>\n{body}\n</body></text>\n</TEI>\n'
    yield "</teiCorpus>\n"


def _header(document: Prose) -> str:
    notes = "".join(
        f'<note n="{escape(one_line(key))}">{_text(as_text(value))}</note>' for key, value in document.metadata.items()
    )
    source = f'<idno type="id">{_text(document.id)}</idno>'
    if document.url:
        source += f'<idno type="URI">{_text(document.url)}</idno>'
    if document.date:
        source += f'<date when="{document.date}">{document.date}</date>'
    authors = "".join(f"<author>{_text(name)}</author>" for name in (document.author or "").split("; ") if name)
    lines = [
        "<teiHeader><fileDesc>",
        f"<titleStmt><title>{_text(document.title or '')}</title>{authors}</titleStmt>",
        "<publicationStmt><p/></publicationStmt>",
        notes and f"<notesStmt>{notes}</notesStmt>",
        f"<sourceDesc><bibl>{source}</bibl></sourceDesc>",
        "</fileDesc></teiHeader>",
    ]
    return "\n".join(filter(None, lines))


def _body(document: Prose) -> Iterator[str]:
    """Each heading opens a division, which runs to the next heading."""
    divided = False
    for kind, run in groupby(document.paragraphs, lambda paragraph: paragraph[0]):
        texts = [_text(text) for _, text in run]
        if kind == "heading":
            for text in texts:
                yield f"{'</div>' * divided}<div><head>{text}</head>"
                divided = True
        elif kind == "item":
            yield from ("<list>", *(f"<item>{_with_breaks(text)}</item>" for text in texts), "</list>")
        elif kind == "row":
            rows = (text.replace("\n", "</cell>\n<cell>") for text in texts)
            yield from (
                "<table>",
                *(f"<row><cell>{row}</cell></row>".replace("<cell>\xa0</cell>", "<cell/>") for row in rows),
                "</table>",
            )
        elif kind == "code":
            yield from (f'<ab type="code" xml:space="preserve">{text}</ab>' for text in texts)
        else:
            yield from (f"<p>{_with_breaks(text)}</p>" for text in texts)
    if divided:
        yield "</div>"


def _text(text: str) -> str:
    return escape(printable(text), quote=False)


def _with_breaks(text: str) -> str:
    return text.replace("\n", "\n<lb/>")
