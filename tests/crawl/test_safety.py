import gzip

import pytest
from misbehaving import links, redirect, reply

from webfoot.crawl.credentials import Credentials
from webfoot.crawl.seeds import read_seed
from webfoot.crawl.settings import CrawlSettings
from webfoot.errors import UsageError, WebfootError


def test_a_private_address_that_no_seed_names_is_never_connected_to(serve, project):
    private = serve({"/": "Secret"})
    other_name = private.url.replace("127.0.0.1", "localhost")
    port = private.server_address[1]
    site = serve({"/": links(private.url, other_name, f"http://0x7f.1:{port}/a")}, host="127.0.0.2")
    moved = serve({"/": redirect(private.url), "/robots.txt": None}, host="127.0.0.2")
    hidden = serve({"/": "Text", "/robots.txt": redirect(private.url)}, host="127.0.0.2")
    summary = project.crawl(site.url, moved.url, hidden.url, scope=r"^(127\.0\.0\.[12]|localhost)$")
    assert private.hits == [] and summary.pages == 1
    assert "private" in summary.problems[private.name]


def test_credentials_stay_with_their_site_and_out_of_the_project(serve, project):
    other = serve({"/b": "B"})
    site = serve({"/": reply(links("/away"), Set_Cookie="given=secret3"), "/away": redirect(f"{other.url}/b")})
    headers = {"Cookie": "typed=secret1", "X-Api-Key": "secret2", "Accept-Language": "fr"}
    project.crawl(f"http://ann:secret%400@{site.name}/", hosts=[site.name, other.name], headers=headers)
    sent = site.hits[-1].headers
    assert (sent["authorization"], sent["x-api-key"]) == ("Basic YW5uOnNlY3JldEAw", "secret2")
    assert sent["cookie"] == "given=secret3; typed=secret1"
    assert other.hits[-1].headers["accept-language"] == "fr"
    assert not any("secret1" in str(h) or "secret2" in str(h) or "authorization" in h.headers for h in other.hits)
    for path in filter(lambda path: path.is_file(), project.path.rglob("*")):
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        assert b"secret" not in content and b"YW5u" not in content


def test_credentials_go_up_to_https_and_never_down():
    headers = Credentials(
        [read_seed("https://a:b@example.org"), read_seed("http://a:b@example.com")], CrawlSettings()
    ).headers
    assert "Basic" not in str(headers("http://example.org/")) and "Basic" in str(headers("https://example.com/"))


@pytest.mark.parametrize(
    "seed",
    ["ftp://ann:secret@example.org/", "http://ann:secret@/", "./a.html", "seeds.txt", "", "a b", "*.tn", "a.org,b.org"],
)
def test_a_bad_seed_is_refused_without_its_password(seed):
    with pytest.raises(UsageError, match="not a web address") as error:
        read_seed(seed)
    assert "secret" not in str(error.value)


def test_a_proxy_carries_the_requests_and_private_names_stay_barred(serve, project):
    site, private = serve({}), serve({}, host="127.0.0.2")
    proxy = serve({f"{site.url}/": links(private.url)}, host="127.0.0.3")
    assert project.crawl(site.url, proxy=proxy.url, hosts=[site.name, private.name]).pages == 1
    assert (site.hits, private.hits, proxy.asked) == ([], [], [f"{site.url}/robots.txt", f"{site.url}/"])


def test_https_needs_a_trusted_certificate(serve, project, tls, tmp_path, monkeypatch):
    site = serve({"/": "Text"}, tls=tls)
    with pytest.raises(WebfootError, match="TLS"):
        project.crawl(site.url)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    assert project.crawl(site.url).pages == 1
