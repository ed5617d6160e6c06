import select
import shutil
import socket
import socketserver
import subprocess
import threading
from contextlib import suppress

import pytest
from misbehaving import links, reply

from webfoot.errors import WebfootError


class Tunnel(socketserver.ThreadingTCPServer):
    """A SOCKS5 or CONNECT proxy that leads to one loopback site, whatever name it is asked for."""

    daemon_threads = True

    def __init__(self, site, scheme):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.site, self.scheme, self.refusing, self.asked = site, scheme, False, []
        self.url = f"{scheme}://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        client, proxy = self.request, self.server
        if proxy.scheme == "socks5h":
            client.recv(4096)
            client.sendall(b"\5\0")
            yes, no = b"\5\0\0\1" + bytes(6), b"\5\2\0\1" + bytes(6)
        else:
            yes, no = b"HTTP/1.1 200 Connected\r\n\r\n", reply("", 403)
        proxy.asked.append(client.recv(4096))
        client.sendall(no if proxy.refusing else yes)
        if not proxy.refusing:
            with socket.create_connection(proxy.site.server_address) as site, suppress(OSError):
                while data := (source := select.select([client, site], [], [])[0][0]).recv(1 << 16):
                    (site if source is client else client).sendall(data)


@pytest.fixture
def site(serve, tls, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    return serve({"/": links("/a"), "/a": "Text"}, tls=tls)


@pytest.mark.parametrize("scheme", ["http", "socks5h"])
def test_https_goes_through_a_proxy_that_sees_only_the_name(site, project, scheme):
    with Tunnel(site, scheme) as proxy:
        project.crawl("https://site.test/", proxy=proxy.url, headers={"Cookie": "a=secret"})
    assert project.paths() == ["/", "/a"] and site.hits[-1].headers["cookie"] == "a=secret"
    assert {(b"site.test" in asked, b"secret" in asked) for asked in proxy.asked} == {(True, False)}


def test_the_password_of_a_proxy_in_the_environment_goes_to_it_alone(site, project, monkeypatch):
    with Tunnel(site, "http") as proxy:
        monkeypatch.setenv("https_proxy", proxy.url.replace("//", "//ann:secret@"))
        assert project.crawl("https://site.test/").pages == 2
    assert b"YW5uOnNlY3JldA" in proxy.asked[0] and "YW5u" not in str(site.hits)


@pytest.mark.parametrize("scheme", ["http", "socks5h"])
def test_a_proxy_that_refuses_costs_no_page(site, project, scheme):
    with Tunnel(site, scheme) as proxy:
        project.crawl("https://site.test/", proxy=proxy.url, max_pages=1)
        proxy.refusing = True
        assert project.crawl("https://site.test/", proxy=proxy.url).problems["site.test"].startswith("proxy: ")
        proxy.refusing = False
        assert project.crawl("https://site.test/", proxy=proxy.url).pages == 2


def test_a_demand_for_the_password_of_a_proxy_is_not_a_missing_robots_txt(serve, project):
    proxy = serve(lambda _: reply("Who is it?", 407))
    with pytest.raises(WebfootError, match="proxy: it answers HTTP 407"):
        project.crawl("http://site.test/", proxy=proxy.url)
    assert set(proxy.asked) == {"http://site.test/robots.txt"} and project.outcomes() == {"/": "queued"}


@pytest.mark.parametrize("proxy", ["http://ann:a/secret@127.0.0.1:9", "ftp://ann:secret@127.0.0.1:9"])
def test_a_malformed_proxy_is_neither_shown_nor_stored(project, monkeypatch, proxy):
    monkeypatch.setenv("http_proxy", proxy)
    with pytest.raises(WebfootError, match="proxy: its address") as error:
        project.crawl("http://site.test/")
    assert "secret" not in str(error.value)
    assert b"secret" not in (project.path / "frontier.sqlite").read_bytes()


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "SSL_CERT_DIR"])
def test_other_certificates_are_trusted_for_an_https_proxy_and_for_a_site(
    serve, project, tls, tmp_path, monkeypatch, variable
):
    (tmp_path / "trusted").mkdir()
    shutil.copy(tmp_path / "cert", tmp_path / "trusted/cert.pem")
    subprocess.run(["openssl", "rehash", tmp_path / "trusted"], check=True)
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv(variable, str(tmp_path / ("cert" if variable == "SSL_CERT_FILE" else "trusted")))
    server = serve({"http://site.test/": "Through the proxy", "/": "Direct"}, tls=tls)
    assert project.crawl("http://site.test/", proxy=server.url).pages == 1
    assert project.crawl(server.url).pages == 2
