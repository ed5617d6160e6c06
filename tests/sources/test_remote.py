import gzip
from contextlib import closing

import pytest
from misbehaving import Site, redirect, reply
from sample_documents import REPORT
from sample_texts import prose

import webfoot
from webfoot.web import download
from webfoot.web.warc.writing import record


def archive(numbers, text=prose):
    fields = ({"WARC-Target-URI": f"http://site.test/{n}", "WARC-Date": "2024-03-01T09:30:00Z"} for n in numbers)
    return b"".join(
        record("resource", "text/plain", text(n).encode(), one) for n, one in zip(numbers, fields, strict=True)
    )


WARC = archive(range(20))
URLS = [f"http://site.test/{n}" for n in range(20)]


def whole(content, **headers):
    return reply(content, Content_Type="application/octet-stream", **headers)


def cut(answer):
    return iter([answer[:-4000]])


def rest(hit):
    start = int(hit.headers["range"].removeprefix("bytes=").removesuffix("-"))
    return reply(WARC[start:], 206, Content_Range=f"bytes {start}-{len(WARC) - 1}/{len(WARC)}")


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(download, "PAUSES", (0, 0))
    with closing(Site({})) as server:
        yield server


@pytest.mark.parametrize("again", [rest, whole(WARC)], ids=["by range", "from the start"])
def test_a_cut_download_is_resumed(site, caplog, again):
    site.pages = {"/a.warc.gz?key=1": redirect("/b"), "/b": [cut(whole(WARC)), reply("Slow down", 503), again]}
    assert [one.url for one in webfoot.read(f"{site.url}/a.warc.gz?key=1")] == URLS
    assert not caplog.messages


def test_a_file_that_changes_is_not_spliced(site, caplog):
    site.pages = {"/a.warc.gz": [cut(whole(WARC, ETag="1")), whole(archive(range(30, 50)), ETag="2")]}
    with pytest.raises(webfoot.WebfootError):
        list(webfoot.read(f"{site.url}/a.warc.gz"))
    assert "changed while" in caplog.text


def test_credentials_go_to_the_named_site_alone_and_into_no_message(site, caplog):
    with closing(Site({"/b.warc.gz": whole(WARC)})) as other:
        site.pages = {"/warc.paths": f"{other.url}/b.warc.gz\ngone.warc.gz\n"}
        pages = webfoot.read(f"http://ann:secret@{site.name}/warc.paths", headers={"X-Key": "k"})
        assert len(list(pages)) == 20
    assert [("authorization" in hit.headers, "x-key" in hit.headers) for hit in site.hits] == [(True, True)] * 2
    assert not other.hits[0].headers.keys() & {"authorization", "x-key"}
    assert "gone.warc.gz" in caplog.text and "404" in caplog.text and "secret" not in caplog.text


def test_a_remote_list_cannot_name_another_private_host_or_a_local_file(site, tmp_path, caplog):
    (tmp_path / "a.warc.gz").write_bytes(WARC)
    with closing(Site({"/b.warc.gz": whole(WARC)}, host="127.0.0.2")) as other:
        site.pages = {"/warc.paths": f"{other.url}/b.warc.gz\n{tmp_path}/a.warc.gz\nfile://{tmp_path}/a.warc.gz\n"}
        with pytest.raises(webfoot.WebfootError, match="3 not fetched"):
            list(webfoot.read(f"{site.url}/warc.paths"))
    assert not other.hits and "private" in caplog.text


@pytest.mark.parametrize("workers", [1, 2])
def test_a_project_fetches_again_only_the_archives_that_it_lacks(site, tmp_path, workers):
    later = archive([0, 20], lambda n: prose(n + 100))
    site.pages = {"/1.warc.gz": whole(WARC), "/2.warc.gz": [None, whole(later)]}
    site.pages["/warc.paths.gz"] = whole(gzip.compress(b"1.warc.gz\r\n\r\n2.warc.gz\r\n"))
    project = webfoot.Project(tmp_path / "p", workers=workers)
    assert project.corpus(f"{site.url}/warc.paths.gz").skipped == {"not fetched": 1}
    assert project.corpus(f"{site.url}/warc.paths.gz").skipped == {}
    assert [one.id for one in project.documents()] == [
        *URLS,
        "http://site.test/0#20240301093000",
        "http://site.test/20",
    ]
    assert (site.asked.count("/1.warc.gz"), site.asked.count("/2.warc.gz")) == (1, 2)
    assert [(one.kind, one.pages, one.missing) for one in project.sources()] == [
        ("download", 20, 0),
        ("download", 2, 0),
    ]
    assert not list(project.path.glob("warc/.*.partial"))


def test_a_local_list_names_files_beside_it(tmp_path):
    (tmp_path / "a.warc.gz").write_bytes(WARC)
    (tmp_path / "warc.paths").write_text("a.warc.gz\n")
    assert [one.url for one in webfoot.read(tmp_path / "warc.paths")] == URLS


def test_fsspec_opens_files_folders_and_patterns():
    memory = pytest.importorskip("fsspec").filesystem("memory")
    memory.pipe({"/bucket/a.pdf": REPORT, "/bucket/in/b.txt": b"Tides", "/bucket/labels.csv": b"text\nA"})
    for source, names in [("bucket", ["a.pdf", "in/b.txt"]), ("bucket/*.pdf", ["a.pdf"]), ("bucket/a.pdf", ["a.pdf"])]:
        assert [one.id for one in webfoot.read(f"memory://{source}")] == [f"memory://bucket/{name}" for name in names]
    with pytest.raises(webfoot.WebfootError, match="memory://absent does not exist"):
        webfoot.read("memory://absent")
    with pytest.raises(webfoot.WebfootError, match="nosuch://a cannot be opened"):
        webfoot.read("nosuch://a")
