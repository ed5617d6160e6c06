import inspect
import shutil
import subprocess
import sys

import pytest
from misbehaving import links, redirect, reply

import webfoot
from webfoot.cli.crawling import Crawling
from webfoot.cli.fetching import Fetching
from webfoot.crawl.lists import read_list
from webfoot.crawl.settings import CrawlSettings
from webfoot.errors import WebfootError


def test_a_branch_of_a_directory_gives_the_seeds_and_scope_of_a_crawl(serve, cli, project, tmp_path):
    one, two, three, off = (serve({"/": "Paper", "/news": "News"}) for _ in range(4))
    directory = serve(
        {
            "/press/": links("local/", "/sport/", f"{one.url}/news", one.url, "/go/3") + f"<footer>{links(off.url)}",
            "/press/local/": links(f"/out?to={two.url}/news"),
            "/press/local/more": links(off.url),
            "/go/3": redirect(three.url),
            "/sport/": links(off.url),
        }
    )
    cli("sites", f"{directory.url}/press/", "--include", "/press/|/go/", "--delay", 0, "-o", "sites.txt")
    assert set((tmp_path / "sites.txt").read_text().split()) == {f"{one.url}/", f"{two.url}/news", f"{three.url}/"}
    assert one.hits == three.hits == []
    done = cli(
        "crawl", "--seeds", "sites.txt", "--hosts", "sites.txt", "-p", "project", "--delay", 0, "--cookie", "a=b"
    )
    assert "3 pages from 3 sites" in done.stderr and done.stdout == ""
    assert project.paths() == ["/", "/", "/news"] and one.hits[-1].headers["cookie"] == "a=b"


def test_a_crawl_that_got_nothing_says_why_and_fails(serve, cli):
    site = serve({"/": reply("", 403)})
    assert f"{site.name}: HTTP 403." in cli("crawl", site.name, "-p", "p", "--delay", 0, status=1).stderr
    assert "Give the URLs" in cli("crawl", "-p", "other", status=2).stderr


def test_a_name_that_does_not_resolve_is_given_as_the_cause(project):
    offline = ["unshare", "--user", "--map-root-user", "--net"]
    if not shutil.which("unshare") or subprocess.run([*offline, "true"], check=False).returncode:
        pytest.skip("only a network namespace keeps the look-up from leaving this machine")
    command = [sys.executable, "-m", "webfoot", "crawl", "absent.test", "-p", project.path, "--max-time", "2"]
    done = subprocess.run([*offline, *command], capture_output=True, text=True, check=False)
    assert done.returncode == 1 and done.stderr.splitlines()[-1].startswith("absent.test: DNS: ")
    assert project.outcomes() == {"/": "queued"}


def test_the_command_the_method_and_the_spider_take_the_same_options():
    options = webfoot.FetchOptions.__annotations__.keys()
    assert Fetching().fetch_options().keys() == options <= CrawlSettings.__annotations__.keys()
    keywords = inspect.signature(webfoot.Project.crawl).parameters.keys() - {"self", "seeds", "since", "stop"}
    assert Crawling().crawl_options().keys() == keywords


def test_a_url_given_as_a_source_takes_the_same_credentials(serve, cli, tmp_path):
    site = serve({"/": lambda hit: f"<p>{hit.headers.get('cookie')} and {hit.headers.get('x-key')}"})
    (tmp_path / "cookies.txt").write_text("127.0.0.1\tFALSE\t/\tFALSE\t0\ta\tb\n")
    done = cli("text", site.url, "--cookies", "cookies.txt", "--header", "X-Key: c", "--delay", 0, "--workers", 1)
    assert "a=b and c" in done.stdout


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("seeds.txt", "My sites\r\n\r\n# news\r\n example.org \r\nhttp://example.com/a,b  # second\r\n"),
        ("seeds.csv", "Sites of 2024\nName;URL\nOne;example.org\n;\nTwo;http://example.com/a,b\n"),
        ("seeds.csv", 'example.org\n"http://example.com/a,b"\n'),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_seed_files_are_read_as_people_save_them(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_list(tmp_path / name) == ["example.org", "http://example.com/a,b"]


@pytest.mark.parametrize(
    "line", ["not a site", "http://example.com/, http://example.net/", "http://example.com/\tNews"]
)
def test_a_bad_line_of_seeds_is_named(tmp_path, line):
    (tmp_path / "seeds.txt").write_text(f"example.org\n{line}\n")
    with pytest.raises(WebfootError, match=r"seeds\.txt, line 2"):
        read_list(tmp_path / "seeds.txt")
