import signal
import subprocess
import sys
import threading
import time

import pytest
from misbehaving import links, reply

from webfoot.crawl import archive
from webfoot.errors import WebfootError
from webfoot.project import crawling
from webfoot.project.project import folder_of

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
PATHS = sorted(f"/{n}" for n in range(300))


def tree(hit):
    if hit.path in PATHS:
        return f"<p>{hit.time.hex() * 50}</p>" + links(*(min(299, int(hit.path[1:]) * 3 + k) for k in (1, 2, 3)))
    return None


def start(site, project, **options):
    command = [sys.executable, "-m", "webfoot", "crawl", f"{site.url}/0", "-p", project.path, "--delay", "0.005"]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


@posix
@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT"])
def test_after_a_kill_every_page_is_there_once(serve, project, how):
    reached, signalled = threading.Event(), threading.Event()

    def stalling(hit):
        if len(site.hits) > 220:
            reached.set()
            signalled.wait(20)
        return tree(hit)

    site = serve(stalling)
    # A shell's background job ignores SIGINT, and passes that on.
    with start(site, project, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        assert reached.wait(60)
        stalled = time.time()
        with pytest.raises(WebfootError, match="in use"):
            project.crawl(f"{site.url}/0")
        assert crawling.crawl_summary(folder_of(project)).pages > 0
        process.send_signal(getattr(signal, how))
        signalled.set()
        assert "Traceback" not in process.stderr.read()
    before = list(site.hits)
    for path in project.path.glob("warc/*.open"):
        path.write_bytes(path.read_bytes() + b"\x1f\x8b torn")
    crawling.recover_crawl(folder_of(project))
    assert 0 < len(project.paths()) == len(set(project.paths())) < 300
    project.crawl(f"{site.url}/0")
    assert project.paths() == PATHS
    assert all(hit.time > stalled - 2 for hit in before if site.asked.count(hit.path) > 1)


@posix
@pytest.mark.parametrize("room", [10_000, 150_000])
def test_after_a_full_disk_every_page_is_there_once(serve, project, room):
    import resource

    site = serve(tree)
    with start(site, project, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))) as process:
        assert "run the same command again" in process.stderr.read()
    assert process.returncode == 1
    project.crawl(f"{site.url}/0")
    assert project.paths() == PATHS


def test_shards_are_bounded_and_a_finished_crawl_is_left_as_it_is(serve, project, monkeypatch):
    monkeypatch.setattr(archive, "PAGES", 110)
    site = serve(tree)
    first = project.crawl(f"{site.url}/0")
    files, hits = {path.name: path.read_bytes() for path in project.path.glob("warc/*")}, len(site.hits)
    assert sorted(files) == [f"crawl-0000{n}.warc.gz" for n in (1, 2, 3)]
    assert project.crawl(f"{site.url}/0") == crawling.crawl_summary(folder_of(project)) == first
    assert ({path.name: path.read_bytes() for path in project.path.glob("warc/*")}, len(site.hits)) == (files, hits)


def test_the_pages_of_a_deleted_shard_are_fetched_again(serve, project, monkeypatch):
    monkeypatch.setattr(archive, "PAGES", 110)
    site = serve(tree)
    project.crawl(f"{site.url}/0")
    (project.path / "warc/crawl-00002.warc.gz").unlink()
    assert (project.crawl().pages, project.paths()) == (300, PATHS)


def test_a_new_snapshot_copies_unchanged_pages_and_follows_their_links(serve, project, tmp_path):
    def unless(condition, body, **validator):
        value = next(iter(validator.values()))
        return lambda hit: reply("", 304) if hit.headers.get(condition) == value else reply(body, **validator)

    site = serve({"/": unless("if-none-match", links("/a", "/b", "/gone"), ETag='"1"'), "/gone": "Soon gone"})
    site.pages["/a"] = unless("if-modified-since", "A", Last_Modified="Mon, 01 Jan 2024 00:00:00 GMT")
    site.pages["/b"] = unless("if-none-match", "Old", ETag='"1"')
    project.crawl(site.url)
    site.pages |= {"/b": unless("if-none-match", "New", ETag='"2"'), "/gone": None}
    new = type(project)(tmp_path / "new")
    new.crawl(since=project.path)
    assert new.outcomes() == {"/": "unchanged", "/a": "unchanged", "/b": "page", "/gone": "failed"}
    assert {b"A", b"New"} < {body for _, _, body in new.records()}


def test_a_snapshot_does_not_rely_on_a_damaged_copy(serve, project, tmp_path):
    site = serve({"/": lambda hit: reply("", 304) if "if-none-match" in hit.headers else reply("A", ETag="1")})
    project.crawl(site.url)
    (project.path / "warc/crawl-00001.warc.gz").write_bytes(b"damaged" * 500)
    assert type(project)(tmp_path / "new").crawl(since=project.path).outcomes == {"page": 1}
