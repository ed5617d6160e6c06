"""URLs: how a link becomes an address, and when two addresses are the same page.

An *address* is an HTTP(S) URL as the WHATWG standard writes it, without fragment or credentials. The address of
a page that a script draws may end in a *route*, such as `#/guide`.
"""

import re
from functools import lru_cache
from urllib.parse import quote, unquote

from ada_url import URL, join_url

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))(?![^/]*@)|mailto:", re.I)
_ORIGIN = re.compile(r"https?://[a-z0-9.:-]+/")
_ESCAPE = re.compile(r"%(?:[0-9a-fA-F]{2})?")
_UNRESERVED = re.compile(r"[A-Za-z0-9._~-]")
_PLAIN_PATH = re.compile(r"(?:/[A-Za-z0-9._~-]+)*/?")
_SLASHES = re.compile(r"//+")

_SESSION_IN_PATH = re.compile(r";(?:jsessionid|phpsessid|sessionid|sid)=[^/;]*|/\((?:[A-Z]\(\w{16,}\))+\)(?=/)", re.I)
_SESSION_IN_QUERY = re.compile(r"(?:(?:php|j|asp)sess(?:ion)?id\w*|cfid|cftoken|zenid|oscsid)=.*", re.I)
_TRACKING = re.compile(
    r"""(?: utm_\w+ | [gd]clid | [gw]braid | fbclid | msclkid | yclid | ttclid | twclid | igshid | srsltid | mc_[ce]id
          | _ga | _gl | _hsenc | _hsmi | mkt_tok | xtor | (?:pk|mtm)_(?:campaign|kwd|source|medium) ) = .*
    """,
    re.I | re.X,
)
_ROUTE = re.compile(r"#!?/.|#![^/]")


def resolve(reference: str, base: str | None) -> str | None:
    """The URL that a browser makes of `reference` on the page `base`, or None if it is malformed."""
    try:
        return str(URL(reference).href if base is None else join_url(base, reference))
    except ValueError:
        return None


def address(reference: str, base: str | None = None) -> str | None:
    """The address that a link leads to, or None if it leads to no web page.

    >>> address("../b?x=1#top", "http://ann:secret@Example.org:80/a/"), address("mailto:ann", "http://example.org/")
    ('http://example.org/b?x=1', None)
    """
    url = resolve(reference, base)
    if url is None or not url.startswith(("http://", "https://")):
        return None
    scheme, _, authority, rest = url.partition("#")[0].split("/", 3)
    host = authority.rpartition("@")[2].rstrip(".")
    return f"{scheme}//{host}/{rest}" if host else None


def route(url: str) -> str:
    """The fragment of a URL if it names a page of a single-page application, or else "".

    >>> [route(f"http://example.org/{end}") for end in ("#/guide", "#!guide", "#top", "#/", "")]
    ['#/guide', '#!guide', '', '', '']
    """
    start = url.find("#")
    return url[start:] if start >= 0 and _ROUTE.match(url, start) else ""


def routed_address(reference: str, base: str | None = None) -> str | None:
    """`address`, with the `route` of a single-page application.

    >>> routed_address("#/guide", "http://example.org/#/faq"), routed_address("#top", "http://example.org/")
    ('http://example.org/#/guide', 'http://example.org/')
    """
    url = address(reference, base)
    return url + route(resolve(reference, base) or "") if url and "#" in reference else url


def without_anchor(link: str) -> str:
    """A link without its fragment, unless that is a `route`."""
    return link.partition("#")[0] + route(link)


def with_scheme(typed: str, default: str = "http") -> str:
    """A URL as people type it, with the scheme that they left out.

    >>> with_scheme("localhost:8000/a"), with_scheme("example.org:443"), with_scheme("ftp://example.org")
    ('http://localhost:8000/a', 'https://example.org:443', 'ftp://example.org')
    """
    if _SCHEME.match(typed):
        return typed
    typed = typed.removeprefix("//")
    return f"{'https' if typed.partition('/')[0].endswith(':443') else default}://{typed}"


def site(url: str) -> str:
    """The host name, with the port if it is not the default one. Empty if `url` has none.

    >>> site("https://Example.org:443/a"), site("http://localhost:8000"), site("notes.txt")
    ('example.org', 'localhost:8000', '')
    """
    return _host(start[0] if (start := _ORIGIN.match(url)) else url)


@lru_cache(1 << 10)
def _host(url: str) -> str:
    try:
        return str(URL(url).host)
    except ValueError:
        return ""


def split(url: str) -> tuple[str, str, str]:
    """The scheme, the site and the rest of an address.

    >>> split("http://example.org:81/a?b")
    ('http', 'example.org:81', '/a?b')
    """
    scheme, _, authority, rest = url.split("/", 3)
    return scheme[:-1], authority, "/" + rest


def origin(url: str) -> str:
    """An address up to its path.

    >>> origin("http://example.org:81/a?b")
    'http://example.org:81'
    """
    return url[: url.index("/", len("https://"))]


def host_name(site: str) -> str:
    """A site without its port.

    >>> host_name("example.org:81"), host_name("[::1]:81"), host_name("[::1]")
    ('example.org', '[::1]', '[::1]')
    """
    return site if site.endswith("]") else site.rsplit(":", 1)[0]


def clean(url: str) -> str:
    """An address without tracking parameters, and without the session ids whose names web frameworks reserve.

    >>> clean("http://example.org/a;jsessionid=F00?sid=12&utm_source=x&PHPSESSID=b4")
    'http://example.org/a?sid=12'
    """
    if ";" in url or "(" in url:
        path = url.partition("#")[0].partition("?")[0]
        url = _SESSION_IN_PATH.sub("", path) + url[len(path) :]
    return without_parameters(without_tracking(url), _SESSION_IN_QUERY)


def without_tracking(url: str) -> str:
    """An address without the parameters that only tell where a visitor came from, such as `utm_source`."""
    return without_parameters(url, _TRACKING)


def without_parameters(url: str, unwanted: re.Pattern[str]) -> str:
    """An address without the `name=value` pairs of its query that `unwanted` matches whole."""
    if "?" not in url:
        return url
    url, mark, fragment = url.partition("#")
    path, _, query = url.partition("?")
    query = "&".join(pair for pair in query.split("&") if not unwanted.fullmatch(pair))
    return (f"{path}?{query}" if query else path) + mark + fragment


def canonical(url: str) -> str:
    """One spelling for all the addresses of a page. It tells pages apart, and is never sent to a server.

    >>> canonical("http://example.org//%7eann/caf%c3%a9?b=&a=1")
    'http://example.org/~ann/caf%C3%A9?a=1&b'
    """
    if "#" in url:
        return canonical(url.partition("#")[0]) + url[url.index("#") :]
    scheme, authority, rest = split(url)
    if _PLAIN_PATH.fullmatch(rest):
        return url
    path, _, query = quote(_ESCAPE.sub(_respell, rest), safe="%/?:@!$&'()*+,;=").partition("?")
    pairs = [pair.partition("=") for pair in query.split("&")]
    pairs.sort(key=lambda pair: pair[0])
    query = "&".join(f"{name}={value}" if value else name for name, _, value in pairs if name)
    return f"{scheme}://{authority}{_SLASHES.sub('/', path)}{'?' if query else ''}{query}"


def _respell(escape: re.Match[str]) -> str:
    """RFC 3986, 6.2.2: escapes are in upper case, and unreserved characters have none."""
    if escape[0] == "%":
        return "%25"
    character = unquote(escape[0])
    return character if _UNRESERVED.match(character) else escape[0].upper()
