"""The readers' limits, each in a process with little memory and CPU time, which a quadratic step would exceed."""

import gzip
import subprocess
import sys

import pytest
from sample_documents import docx, line, pdf

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")

MB = 1 << 20
READ = """
import logging, pathlib, resource, sys
logging.basicConfig()
resource.setrlimit(resource.RLIMIT_DATA, (700 << 20, 700 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
import webfoot
from webfoot.crawl.lists import read_list
from webfoot.formats.glossaries import read_glossary
from webfoot.web.cookies import read_cookies
path = pathlib.Path(sys.argv[1])
lists = {"cookies": read_cookies, "urls": read_list, "known": read_glossary}
try:
    print("read", len(lists[path.stem](path) if path.stem in lists else [one.page() for one in webfoot.read(path)]))
except webfoot.WebfootError as error:
    print(error)
"""
PAGE = b'Content-Type: multipart/related; boundary="B"\n\n--B\nContent-Type: text/html\n\n<p>Tides\n--B\n\n'
WORD = b"1\tTide\ttide\tNOUN\t_\t_\t0\troot\t_\t_\n"


def endless(start, piece, megabytes):
    """A small gzip file of that many megabytes."""
    return gzip.compress(start) + gzip.compress(piece * (MB // len(piece))) * megabytes


CASES = {
    "a.txt.gz": (lambda: endless(b"", b"Tides. ", 4000), "limit of 32 MB"),
    "a.md.gz": (lambda: endless(b"", b"*Tides* ", 4000), "limit of 32 MB"),
    "a.pdf.gz": (lambda: endless(b"%PDF-1.4", b" ", 4000), "limit of 256 MB"),
    "a.csv.gz": (lambda: endless(b"text\n", b"Tides\n", 4000), "limit of 128 MB"),
    "a.conllu.gz": (lambda: endless(b"", WORD, 4000), "limit of 4 MB"),
    "a.jsonl.gz": (lambda: endless(b'{"text": "', b"Tides ", 100), "limit of 96 MB"),
    "values.json": (lambda: b"[" + b"1," * 4_000_000 + b"1]", "limit of 4,000,000 values"),
    "deep.json": (lambda: b"[" * MB, "limit of 100 levels"),
    "pages.pdf": (lambda: pdf(*[line(100, "Tides")] * 10_001), "limit of 10,000 pages"),
    "a.docx": (lambda: docx("Tides " * (22 * MB)), "limit of 128 MB"),
    "known.txt": (lambda: b"tide\n" * (13 * MB), "limit of 64 MB"),
    "cookies.txt": (lambda: b"a true /" + b" " * MB + b"b", "line 1 is not a cookie"),
    "urls.txt": (lambda: b"https://example.org/" + b"{a," * 100_000, "read 1"),
    "images.mhtml.gz": (lambda: endless(PAGE, b"A" * 63 + b"\n", 100), "read 1"),
    "blank.txt": (lambda: b"a" + b" \n" * MB + b" " * MB + b"\nb", "read 1"),
    "blank.csv": (lambda: b"id,text\n" + b",\n" * (4 * MB) + b"1,Tides", "read 1"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_large_or_odd_file_is_read_or_refused_in_little_memory_and_time(tmp_path, name):
    make, expected = CASES[name]
    (path := tmp_path / name).write_bytes(make())
    done = subprocess.run([sys.executable, "-c", READ, path], capture_output=True, text=True, check=True)
    path.unlink()
    assert expected in done.stdout + done.stderr
