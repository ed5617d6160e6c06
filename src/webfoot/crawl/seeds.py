"""Seeds as users type them."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product
from urllib.parse import unquote_to_bytes, urlsplit

from webfoot.errors import UsageError
from webfoot.web import urls
from webfoot.web.addresses import is_local_name

MAX_RANGE = 100_000

_NO_ADDRESS = re.compile(r"[.~]|/(?!/)")
"""Paths, which the URL standard would read as host names."""
_FILE_NAME = re.compile(r"[^/@:?]*\.(?:txt|csv|tsv|xlsx|html?|xml|jsonl)", re.I)
_SITE = re.compile(r"[\w.:\[\]-]+")
_RANGE = re.compile(
    r"(?<!\\)(\[(?:[0-9]{1,18}-[0-9]{1,18}|[a-z]-[a-z]|[A-Z]-[A-Z])(?::[0-9]{1,18})?\]|\{[\w./%+=-]*(?:,[\w./%+=-]*)+\})"
)
_ESCAPED = re.compile(r"\\(?=[\[\]{}])")


@dataclass(frozen=True, slots=True)
class Seed:
    url: str
    login: str | None = field(default=None, repr=False)
    """The Authorization header for the user name and password that were typed into the URL."""


def read_seed(typed: str, secret: bool = False) -> Seed:
    """A seed without a scheme is tried over HTTP, unless it has a password or `secret` headers will be sent to it.

    >>> read_seed(" Example.org/a#b "), read_seed("ann:secret@example.org")
    (Seed(url='http://example.org/a'), Seed(url='https://example.org/'))
    """
    typed = typed.strip()
    if _FILE_NAME.fullmatch(typed):
        raise UsageError(f"'{typed}' is a file name, not a web address. Give a list of addresses with --seeds.")
    whole = urls.with_scheme(typed)
    if (secret or "@" in typed.partition("/")[0]) and not is_local_name(urls.host_name(urls.site(whole))):
        whole = urls.with_scheme(typed, "https")
    url = urls.routed_address(whole)
    if url is None or _NO_ADDRESS.match(typed) or not _SITE.fullmatch(urls.split(url)[1]):
        shown = typed.rpartition("@")[2]
        raise UsageError(f"'{shown}' is not a web address. Write one such as https://example.org/ or example.org.")
    parts = urlsplit(urls.resolve(whole, None) or url)
    url = urls.without_tracking(url)
    if parts.username is None:
        return Seed(url)
    pair = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
    return Seed(url, f"Authorization: Basic {b64encode(pair).decode()}")


def read_seeds(typed: Iterable[str], secret: bool = False) -> list[Seed]:
    """The seeds, with their ranges spelt out."""
    return [read_seed(url, secret) for pattern in typed for url in expand(pattern)]


def expand(pattern: str) -> Iterator[str]:
    """The URLs that a pattern stands for, as curl writes it: `[1-50]`, `[001-100]`, `[0-90:10]`, `[a-z]`, `{a,b}`.

    >>> list(expand("example.org/{en,fr}?page=[08-12:4]"))
    ['example.org/en?page=08', 'example.org/en?page=12', 'example.org/fr?page=08', 'example.org/fr?page=12']
    """
    choices: list[Sequence[str]] = []
    count = 1
    for rank, piece in enumerate(_RANGE.split(pattern)):
        choices.append(_values(piece, MAX_RANGE // count) if rank % 2 else [_ESCAPED.sub("", piece)])
        count *= len(choices[-1])
    return map("".join, product(*choices))


def _values(piece: str, most: int) -> Sequence[str]:
    values: Iterable[str] = piece[1:-1].split(",")
    if piece.startswith("["):
        first, last, step = [*re.split("[-:]", piece[1:-1]), "1"][:3]
        start, end = (int(first), int(last)) if first.isdigit() else (ord(first), ord(last))
        if start > end or not int(step):
            raise UsageError(f"The range {piece} is empty. Write the lower end first, as in [1-50] or [0-90:10].")
        numbers = range(start, end + 1, int(step))
        values = (str(number).zfill(len(first)) for number in numbers) if first.isdigit() else map(chr, numbers)
    if len(found := list(islice(values, most + 1))) > most:
        raise UsageError(f"With {piece}, one seed stands for over {MAX_RANGE:,} URLs. Give a narrower range.")
    return found
