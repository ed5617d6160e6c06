import os
import shutil
import ssl
import subprocess

import pytest
from misbehaving import Site
from warcio.archiveiterator import ArchiveIterator

from webfoot import Project
from webfoot.crawl import hosts
from webfoot.database import connect
from webfoot.project import crawling
from webfoot.project.project import folder_of


class Crawled(Project):
    """A project, read with other libraries than those that wrote it."""

    def crawl(self, *seeds, delay=0, **options):
        return super().crawl(seeds, delay=delay, **options)

    def records(self):
        for path in sorted((self.path / "warc").glob("*.warc.gz")):
            with path.open("rb") as file:
                for record in ArchiveIterator(file, check_digests="raise"):
                    body = record.content_stream().read()
                    if record.rec_type == "response":
                        yield record.rec_headers["WARC-Target-URI"], record.http_headers, body

    def paths(self):
        return sorted("/" + url.split("/", 3)[3] for url, _, _ in self.records())

    def outcomes(self, column="outcome"):
        with connect() as database:
            rows = database.execute(f"SELECT url, {column} FROM ({crawling.view(folder_of(self))})").fetchall()
        return {"/" + url.split("/", 3)[3]: value for url, value in rows}


@pytest.fixture
def project(tmp_path):
    return Crawled(tmp_path / "project")


@pytest.fixture
def serve():
    """Start sites on loopback: `serve(pages)`. See `misbehaving.Site`."""
    sites = []

    def start(pages, **options):
        sites.append(Site(pages, **options))
        return sites[-1]

    yield start
    for site in sites:
        site.close()


@pytest.fixture
def tls(tmp_path):
    """A server's side of HTTPS, for 127.0.0.1 and site.test. Its certificate is the file `cert` in `tmp_path`."""
    if not shutil.which("openssl"):
        pytest.skip("a certificate must be made")
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=t"
    names = "subjectAltName=IP:127.0.0.1,DNS:site.test"
    subprocess.run([*command.split(), "-addext", names], cwd=tmp_path, check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    return context


@pytest.fixture(autouse=True)
def short_pauses_and_no_proxy(monkeypatch):
    monkeypatch.setattr(hosts, "_FIRST_PAUSE", 0.02)
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
