"""Terms as TBX-Basic (ISO 30042:2019, in the DCA style), which translation tools import."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import IO, Any
from xml.sax.saxutils import escape, quoteattr

from webfoot.errors import WebfootError
from webfoot.formats.rows import printable

_HEADER = """<?xml version="1.0" encoding="UTF-8"?>
<tbx xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic" style="dca" xml:lang="en">
  <tbxHeader>
    <fileDesc>
      <sourceDesc><p>Candidate terms extracted by Webfoot.</p></sourceDesc>
    </fileDesc>
  </tbxHeader>
  <text>
    <body>
"""
_FOOTER = """    </body>
  </text>
</tbx>
"""


def write_tbx(terms: Iterable[Mapping[str, Any]], stream: IO[bytes]) -> None:
    """Write a concept for each row of terms: its term, with an example and the source, then its other variants."""
    rows = iter(terms)
    if (first := next(rows, None)) is None:
        raise WebfootError("There is no term to write, and a TBX file must hold at least one. Widen the selection.")
    stream.write(_HEADER.encode())
    for number, term in enumerate(chain([first], rows), 1):
        stream.writelines(f"      {line}\n".encode() for line in _entry(number, term))
    stream.write(_FOOTER.encode())


def _entry(number: int, term: Mapping[str, Any]) -> Iterator[str]:
    tags = set(term["pattern"].split())
    part = "noun" if tags & {"NOUN", "PROPN"} else "adjective" if "ADJ" in tags else "other"
    part_of_speech = f'      <termNote type="partOfSpeech">{part}</termNote>'
    yield f'<conceptEntry id="c{number}">'
    yield f"  <note>Frequency {term['frequency']}; documents {term['documents']}; score {term['score']}.</note>"
    yield f"  <langSec xml:lang={quoteattr(term['lang'])}>"
    yield "    <termSec>"
    yield f"      <term>{_text(term['term'])}</term>"
    yield part_of_speech
    yield "      <descripGrp>"
    yield f'        <descrip type="context">{_text(term["example"])}</descrip>'
    yield f'        <admin type="source">{_text(term["source"])}</admin>'
    yield "      </descripGrp>"
    yield "    </termSec>"
    seen = {term["term"].lower()}
    for variant in term["variants"]:
        if variant.lower() not in seen:
            seen.add(variant.lower())
            yield from ("    <termSec>", f"      <term>{_text(variant)}</term>", part_of_speech, "    </termSec>")
    yield "  </langSec>"
    yield "</conceptEntry>"


def _text(text: str) -> str:
    return escape(printable(text))
