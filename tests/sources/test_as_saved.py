"""Files as people save them: under another name, with other line ends, cut short or locked."""

import io
import random
import zipfile

import openpyxl
import pytest
from sample_documents import REPORT, docx, epub, odt, pptx, with_members, zipped

import webfoot
from webfoot.errors import WebfootError
from webfoot.web.cookies import read_cookies

TEXT = "Le maître du port mesure le chenal."
MHTML = b"""MIME-Version: 1.0
Content-Type: multipart/related;
\tboundary="----B"

------B
Content-Type: text/html; charset=utf-8
Content-Transfer-Encoding: quoted-printable

<p>Le ma=C3=AEtre du port mes=
ure le chenal.</p>
------B
Content-Type: image/png

AAAA
------B--
"""
DOCUMENTS = {"pdf": REPORT, "docx": docx(TEXT), "odt": odt(TEXT), "pptx": pptx(TEXT), "epub": epub(TEXT)}


def texts(path, content=None):
    if content is not None:
        path.write_bytes(content)
    return [page.page().text for page in webfoot.read(path)]


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r", b"  \r\n"])
@pytest.mark.parametrize("name", ["a.mhtml", "a.html", "export.doc"])
def test_a_saved_page_is_read_whatever_its_name_and_line_ends(tmp_path, name, end):
    assert texts(tmp_path / name, MHTML.replace(b"\n", end)) == [TEXT]


@pytest.mark.parametrize("kind", DOCUMENTS)
@pytest.mark.parametrize("name", ["a.doc", "a.txt", "a.PDF", "a.docx", "a"])
def test_a_misnamed_document_is_read_as_what_it_is(tmp_path, kind, name):
    assert texts(tmp_path / name, DOCUMENTS[kind]) == texts(tmp_path / f"right.{kind}", DOCUMENTS[kind])


@pytest.mark.parametrize("kind", DOCUMENTS)
@pytest.mark.parametrize("share", [0, 0.3])
def test_a_cut_document_is_called_damaged(tmp_path, kind, share):
    with pytest.raises(WebfootError, match="damaged"):
        texts(tmp_path / f"a.{kind}", DOCUMENTS[kind][: int(share * len(DOCUMENTS[kind]))])


def test_a_locked_office_file_is_called_locked(tmp_path):
    entry = '<m:file-entry m:full-path="content.xml"><m:encryption-data m:checksum="AA=="/></m:file-entry>'
    manifest = f'<m:manifest xmlns:m="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0">{entry}</m:manifest>'
    noise = random.Random(0).randbytes(900)
    writer = with_members(odt(TEXT), {"META-INF/manifest.xml": manifest, "content.xml": noise, "meta.xml": noise})
    word = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504) + "EncryptedPackage".encode("utf-16-le") + noise
    for name, content in (("a.odt", writer), ("a.docx", word)):
        with pytest.raises(WebfootError, match="locked with a password"):
            texts(tmp_path / name, content)


def test_the_mark_of_an_open_word_file_is_no_source(tmp_path, caplog):
    (tmp_path / "~$a.docx").write_bytes(b"\x08Ann Reed" + bytes(150))
    (tmp_path / "a.docx").write_bytes(DOCUMENTS["docx"])
    assert len(texts(tmp_path)) == 1 and not caplog.text


def test_the_texts_may_be_on_a_later_worksheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Exported on Monday"])
    (sheet := book.create_sheet()).append(["id", "Text"])
    sheet.append([1, TEXT])
    sheet.cell(2, 16_384).number_format = "0.0"
    book.save(tmp_path / "a.xlsx")
    assert texts(tmp_path / "a.xlsx") == [TEXT]


def test_another_sites_odd_cookie_does_not_spoil_the_file(tmp_path):
    cookies = [("a b", "1"), ("", "x=y"), ("c", "caf\u00e9\u00a0noir"), ("empty", ""), ("sid", "7")]
    lines = (f"example.org\tFALSE\t/\tFALSE\t0\t{name}\t{value}\n" for name, value in cookies)
    (tmp_path / "cookies.txt").write_text("".join(lines), encoding="utf-8")
    assert [(one.name, one.value) for one in read_cookies(tmp_path / "cookies.txt")] == cookies


def test_a_book_that_was_zipped_with_its_folder_is_read(tmp_path):
    with zipfile.ZipFile(io.BytesIO(DOCUMENTS["epub"])) as book:
        members = {f"book/{name}": book.read(name) for name in book.namelist()}
    assert texts(tmp_path / "a.epub", zipped(members)) == texts(tmp_path / "b.epub", DOCUMENTS["epub"])
