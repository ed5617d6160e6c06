"""Pairs of sentences as TMX 1.4b, the exchange format of translation memories."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from webfoot import __version__
from webfoot.errors import WebfootError
from webfoot.formats.rows import printable


def to_tmx(pairs: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    """The header, a unit for each pair, and the end. A pair has the keys of a `SentencePair`."""
    rows = iter(pairs)
    if (first := next(rows, None)) is None:
        raise WebfootError("No sentence could be aligned, so there is no translation memory to write.")
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        f'  <header creationtool="Webfoot" creationtoolversion="{__version__}" segtype="sentence" o-tmf="Webfoot" '
        f'adminlang="en" srclang={quoteattr(first["source_lang"])} datatype="plaintext"/>\n  <body>\n'
    )
    for pair in chain([first], rows):
        yield f"    <tu>\n{_variant(pair, 'source')}{_variant(pair, 'target')}    </tu>\n"
    yield "  </body>\n</tmx>\n"


def _variant(pair: Mapping[str, Any], side: str) -> str:
    page, text = (escape(printable(pair[key])) for key in (f"{side}_id", side))
    lang = quoteattr(pair[f"{side}_lang"])
    return f'      <tuv xml:lang={lang}><prop type="x-source">{page}</prop><seg>{text}</seg></tuv>\n'
