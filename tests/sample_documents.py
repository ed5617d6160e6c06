"""Small PDF and office files, written from the formats' specifications."""

import io
import textwrap
import zipfile

FONTS = {"body": "Helvetica", "bold": "Helvetica-Bold", "code": "Courier", "italic": "Times-Italic"}


def line(y, text, x=72, size=10, font="body"):
    """One line, `y` points below the top of the page. Bytes are operators, drawn as they are."""
    shown = text if isinstance(text, bytes) else b"<%b> Tj" % text.encode("cp1252").hex().encode()
    return b"BT /%b %d Tf %d %d Td %b ET\n" % (font.encode(), size, x, 800 - y, shown)


def lines(y, texts, **style):
    return b"".join(line(y + 12 * number, text, **style) for number, text in enumerate(texts))


def paragraph(y, text, width=70, **style):
    return lines(y, textwrap.wrap(text, width), **style)


def pdf(*pages, information=b"", trailer=b""):
    fonts = "".join(
        f"/{name} <</Type/Font /Subtype/Type1 /BaseFont/{font} /Encoding/WinAnsiEncoding>>"
        for name, font in FONTS.items()
    )
    kids = b" ".join(b"%d 0 R" % (4 + 2 * number) for number in range(len(pages)))
    objects = [
        b"<</Type/Catalog /Pages 2 0 R>>",
        b"<</Type/Pages /Kids[%b] /Count %d /MediaBox[0 0 600 800] /Resources<</Font<<%b>>>>>>"
        % (kids, len(pages), fonts.encode()),
        b"<<%b>>" % information,
    ]
    for page in pages:
        objects.append(b"<</Type/Page /Parent 2 0 R /Contents %d 0 R>>" % (len(objects) + 2))
        objects.append(b"<</Length %d>>\nstream\n%b\nendstream" % (len(page), page))
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    end = b"trailer\n<</Size %d /Root 1 0 R /Info 3 0 R %b>>\nstartxref\n%d\n%%%%EOF\n"
    return data + table + end % (len(objects) + 1, trailer, len(data))


def mapped_pdf(*texts):
    """A page of lines that end at one right margin. Each is drawn from the left, in a font with a map to Unicode."""
    glyphs = sorted({glyph for text in texts for glyph in text} - {" "})
    pairs = "".join(f"<{n:02x}> <{glyph.encode('utf-16-be').hex()}>" for n, glyph in enumerate(glyphs, 33))
    cmap = f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange {len(glyphs)} beginbfchar {pairs} endbfchar"
    page = b""
    for number, text in enumerate(texts):
        shown = "".join(" -600 " if glyph == " " else f"<{33 + glyphs.index(glyph):02x}>" for glyph in text)
        page += line(100 + 12 * number, f"[{shown}] TJ".encode(), 500 - 6 * len(text), font="code")
    data = pdf(page, cmap.encode() + b" endcmap")
    return data.replace(
        b"Courier /Encoding/WinAnsiEncoding",
        b"Serif /ToUnicode 7 0 R /FirstChar 33 /LastChar 122 /Widths[%b]" % (b"600 " * 90),
    ).replace(b"/Count 2", b"/Count 1")


IMAGE = b"600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
SCAN = pdf(IMAGE)
LOCKED = pdf(
    line(100, "Secret"),
    trailer=b"/Encrypt<</Filter/Standard /V 1 /R 2 /P -4 /O<%b> /U<%b>>> /ID[<00><00>]" % (b"ab" * 32, b"cd" * 32),
)
REPORT = pdf(
    line(80, "Harbour report", size=18) + line(120, "The harbour master measures the depth of the channel every week."),
    line(120, "A tidal turbine stands in the strait. The tidal turbine turns twice a day."),
    line(120, "The lighthouse keeper writes the log, and the ferry leaves at noon."),
)


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else compression)
    return file.getvalue()


_DC = 'xmlns:dc="http://purl.org/dc/elements/1.1/"'
_FACTS = "<dc:title>Tides</dc:title><dc:creator>Ann Reed</dc:creator><dc:date>2021-03-04T10:00:00Z</dc:date>"
_OOXML = "http://schemas.openxmlformats.org"
_RELATION = f"{_OOXML}/officeDocument/2006/relationships"


def _relations(kind, target):
    relation = f'<Relationship Id="r1" Type="{_RELATION}/{kind}" Target="{target}"/>'
    return f'<Relationships xmlns="{_OOXML}/package/2006/relationships">{relation}</Relationships>'


def _ooxml(main, members):
    package = {
        "[Content_Types].xml": f'<Types xmlns="{_OOXML}/package/2006/content-types"/>',
        "_rels/.rels": _relations("officeDocument", main),
        "docProps/core.xml": f"<properties {_DC}>{_FACTS}</properties>",
    }
    return zipped(package | members)


def docx(text):
    body = f"<w:body><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:body>"
    document = f'<w:document xmlns:w="{_OOXML}/wordprocessingml/2006/main">{body}</w:document>'
    return _ooxml("word/document.xml", {"word/document.xml": document})


def pptx(text):
    spaces = f'xmlns:p="{_OOXML}/presentationml/2006/main" xmlns:a="{_OOXML}/drawingml/2006/main" xmlns:r="{_RELATION}"'
    shape = f"<p:sp><p:txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></p:txBody></p:sp>"
    slides = '<p:sldIdLst><p:sldId id="256" r:id="r1"/></p:sldIdLst>'
    members = {
        "ppt/presentation.xml": f"<p:presentation {spaces}>{slides}</p:presentation>",
        "ppt/_rels/presentation.xml.rels": _relations("slide", "slides/slide1.xml"),
        "ppt/slides/slide1.xml": f"<p:sld {spaces}><p:cSld><p:spTree>{shape}</p:spTree></p:cSld></p:sld>",
    }
    return _ooxml("ppt/presentation.xml", members)


def odt(text):
    names = "office", "text", "style"
    spaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in names)
    raised = '<style:style style:name="Up"><style:text-properties style:text-position="super 58%"/></style:style>'
    body = f"<office:body><office:text><text:p>{text}</text:p></office:text></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
            "styles.xml": f"<office:document-styles {spaces}><office:styles>{raised}</office:styles>"
            "</office:document-styles>",
            "meta.xml": f"<meta {_DC}>{_FACTS}</meta>",
        }
    )


def epub(text):
    root = '<rootfiles><rootfile full-path="book.opf" media-type="application/oebps-package+xml"/></rootfiles>'
    parts = '<manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest>'
    parts += f'<metadata {_DC}>{_FACTS}</metadata><spine><itemref idref="a"/></spine>'
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": f'<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">{root}</container>',  # noqa: E501
            "book.opf": f'<package xmlns="http://www.idpf.org/2007/opf">{parts}</package>',
            "a.xhtml": f'<html xmlns="http://www.w3.org/1999/xhtml"><body><p>{text}</p></body></html>',
        }
    )


def with_members(data, members):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return zipped({name: archive.read(name) for name in archive.namelist()} | members)
