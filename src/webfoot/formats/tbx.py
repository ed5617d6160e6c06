"""Terms as TBX-Basic, which translation tools import: ISO 30042:2019 in the DCA style, or its 2008 edition."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import IO, Any
from xml.sax.saxutils import escape, quoteattr

from webfoot.errors import UsageError, WebfootError
from webfoot.formats.rows import printable

_DESCRIPTION = "<fileDesc><sourceDesc><p>Candidate terms extracted by Webfoot.</p></sourceDesc></fileDesc>"
_GENDERS = {"masculine": "masculine", "feminine": "feminine", "neuter": "neuter", "common": "other"}


@dataclass(frozen=True, slots=True)
class _Edition:
    """The two differ in the names of their elements."""

    root: str
    attributes: str
    header: str
    concept: str
    language: str
    term: str


_EDITIONS = {
    2019: _Edition(
        "tbx",
        'xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic" style="dca"',
        f"<tbxHeader>{_DESCRIPTION}</tbxHeader>",
        *("conceptEntry", "langSec", "termSec"),
    ),
    2008: _Edition(
        "martif",
        'type="TBX-Basic"',
        f"<martifHeader>{_DESCRIPTION}"
        '<encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc></martifHeader>',
        *("termEntry", "langSet", "tig"),
    ),
}


def write_tbx(terms: Iterable[Mapping[str, Any]], stream: IO[bytes], edition: int = 2019) -> None:
    """Write a concept for each row of terms: the preferred term with its examples, then other names for it."""
    if edition not in _EDITIONS:
        raise UsageError(f"TBX has the editions 2019 and 2008, not {edition!r}.")
    names, rows = _EDITIONS[edition], iter(terms)
    if (first := next(rows, None)) is None:
        raise WebfootError("There is no term to write, and a TBX file must hold at least one. Widen the selection.")
    root = f"<{names.root} {names.attributes} xml:lang={quoteattr(first['lang'])}>"
    stream.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{root}\n  {names.header}\n  <text>\n    <body>\n'.encode())
    for number, term in enumerate(chain([first], rows), 1):
        stream.writelines(f"      {line}\n".encode() for line in _concept(number, term, names))
    stream.write(f"    </body>\n  </text>\n</{names.root}>\n".encode())


def _concept(number: int, term: Mapping[str, Any], names: _Edition) -> Iterator[str]:
    tags = set(term["pattern"].split())
    part = (
        "noun" if tags & {"NOUN", "PROPN"} else "adjective" if "ADJ" in tags else "verb" if "VERB" in tags else "other"
    )
    notes = {"partOfSpeech": "properNoun" if term["name"] and names.root == "martif" else part}
    gendered = notes | ({"grammaticalGender": _GENDERS[term["gender"]]} if term["gender"] else {})
    kind = {"termType": "acronym"} if term["full_form"] else {"termType": "fullForm"} if term["acronym"] else {}
    others = [(variant, gendered | {"termType": "variant"}) for variant in _spellings(term["term"], term["variants"])]
    for key, other_kind in (("acronym", "acronym"), ("full_form", "fullForm")):
        others += [(term[key], notes | {"termType": other_kind})] if term[key] else []
    yield f'<{names.concept} id="c{number}">'
    yield f"  <note>Frequency {term['frequency']}; documents {term['documents']}; score {term['score']}.</note>"
    yield f"  <{names.language} xml:lang={quoteattr(term['lang'])}>"
    yield from _term(
        names, term["term"], gendered | kind, "preferred", zip(term["examples"], term["sources"], strict=False)
    )
    for text, own in others:
        yield from _term(names, text, own, "admitted", ())
    yield f"  </{names.language}>"
    if term["translation"]:
        gender = {"grammaticalGender": _GENDERS[term["translation_gender"]]} if term["translation_gender"] else {}
        examples = [(term["aligned_translation"], "")] if term["aligned_translation"] else []
        yield f"  <{names.language} xml:lang={quoteattr(term['translation_lang'])}>"
        yield from _term(names, term["translation"], notes | gender, "preferred", examples)
        yield f"  </{names.language}>"
    yield f"</{names.concept}>"


def _term(
    names: _Edition, text: str, notes: Mapping[str, str], status: str, examples: Iterable[tuple[str, str]]
) -> Iterator[str]:
    yield f"    <{names.term}>"
    yield f"      <term>{_text(text)}</term>"
    for kind, value in {**notes, "administrativeStatus": f"{status}Term-admn-sts"}.items():
        yield f'      <termNote type="{kind}">{value}</termNote>'
    for example, source in examples:
        yield "      <descripGrp>"
        yield f'        <descrip type="context">{_text(example)}</descrip>'
        if source:
            yield f'        <admin type="source">{_text(source)}</admin>'
        yield "      </descripGrp>"
    yield f"    </{names.term}>"


def _spellings(term: str, variants: Iterable[str]) -> list[str]:
    """The variants that differ in their hyphens, spaces or inner articles, and not merely in inflection or case.

    >>> _spellings("wind farm", ["Wind farm", "wind farms", "windfarm", "windfarms"])
    ['windfarm']
    """
    words = re.findall(r"\w+", term.lower())
    found: dict[str, str] = {}
    for variant in variants:
        own = re.findall(r"\w+", variant.lower())
        reworded = (
            len(own) != len(words) and min(len(own), len(words)) > 2 and (own[0], own[-1]) == (words[0], words[-1])
        )
        if reworded or "".join(own) == "".join(words):
            found.setdefault(_plain(variant), variant)
    return [variant for plain, variant in found.items() if plain != _plain(term)]


def _plain(form: str) -> str:
    return " ".join(form.lower().replace("’", "'").split())


def _text(text: str) -> str:
    return escape(printable(text))
