"""Features from the names of elements: the words of their tags, classes, ids and roles."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import count, groupby, repeat
from typing import Any
from zlib import crc32

import numpy as np
from turbohtml import Element, query

from webfoot.corpus.blocks.tree import Integers
from webfoot.page import Node

NAME_BITS = 16

# Families of names, by the conventions of web authors. A stem also matches inside a word, as "nav" in "docnav",
# unless ^ ties it to the start or $ to the end.
FAMILIES = {
    "navigation": "nav menu breadcr crumb pager paginat toolbar dropdown ^toc$ ^skip ^prev$ ^next$",
    "header": "header masthead banner ^top$ ^topbar$",
    "footer": "foot copyright colophon legal disclaim contentinfo",
    "aside": "sidebar sidecol sidebox ^side$ ^aside$ widget complementary ^rail$",
    "related": "relat recommend popular trending similar teaser ^more$ latest recent promo "
    "relac correlat gerelat verwandt polecan podobn ^aussi$ outbrain taboola",
    "comment": "comment kommentar comentar komentar reactie disqus respond ^reply$ ^replies$",
    "social": "share sharing social follow newsletter subscri signup login ^cta$",
    "advert": "^ad$ ^ads$ advert sponsor werbung anzeige",
    "overlay": "cookie consent gdpr modal popup dialog overlay tooltip ^noscript$",
    "hidden": "^unseen$ hidden ^hide$ ^sr$",
    "byline": "author byline ^meta date$ ^time ^tag$ ^tags$ categor ^bio$ signature",
    "caption": "caption ^figure$ credit gallery photo slide carousel galer ^foto legende bildunter didascal",
    "control": "^form$ ^button$ ^btn$ ^select$ ^option$ ^label$ ^textarea$ ^search$ ^filter$ ^filters$",
    "article": "article entry story ^prose$ markdown",
    "main": "^main",
    "content": "content ^text$ postbody messagebody",
    "forum": "forum thread topic ^message ^answer ^question discussion postbit ^bb",
    "post": "^post",
    "product": "product price ^cart$",
    "card": "card$ cards$ item$ items$ ^tile$ ^grid$ listing result",
    "list": "^ul$ ^ol$ ^dl$",
    "table": "^table$",
    "quote": "quote",
    "code": "^pre$ ^code highlight",
}
_FALSE_FRIENDS = re.compile("footnote|football|commentary")
_STEMS = sorted((stem, 1 << bit) for bit, stems in enumerate(FAMILIES.values()) for stem in stems.split())
_BY_OPENING = {opening: list(stems) for opening, stems in groupby(_STEMS, lambda pair: pair[0][:3])}
# Keeps letters, in lower case, and the NUL that parts two names, which the parser lets into no attribute.
_LETTERS = bytes(ord(chr(code).lower()) if code == 0 or bytes([code]).isalpha() else 32 for code in range(256))
_HASH = (1 << NAME_BITS) - 1
_END_OF_NAME = -1
_STEM = 7
_LONGEST_NAME = 120
_MOST_CODES = 1 << 16
_WITH_ROLE = query.compile("[role], [itemprop]")
_UNSEEN = query.compile('[hidden], [aria-hidden=true], [style*="display:none"], [style*="display: none"]')


@dataclass(frozen=True, slots=True)
class NameFeatures:
    """The words that name some elements. Elements with the same tag and attributes share a name."""

    of_node: Integers
    """For each element, the number of its name."""
    owners: Integers
    """For each word, the number of its name."""
    words: Integers
    """For each word, its hash of `NAME_BITS` bits."""
    families: Integers
    """For each name, a bit for each of `FAMILIES` that one of its words belongs to."""
    styles: Integers
    """For each name, a short hash of its tag and first class, which elements that play the same part have in common."""


def read_names(nodes: list[Node]) -> NameFeatures:
    elements = [node.element for node in nodes]
    keys = zip(
        [node.tag for node in nodes],
        map(Element.attr, elements, repeat("class"), repeat("")),
        map(Element.attr, elements, repeat("id"), repeat("")),
        map(_roles(elements).get, elements, repeat("")),
        strict=True,
    )
    numbers: dict[tuple[str, Any, Any, str], int] = defaultdict(count().__next__)
    of_node = np.fromiter(map(numbers.__getitem__, keys), np.intp, len(nodes))
    names = [f"{tag} {roles} {id_} {classes}"[:_LONGEST_NAME] for tag, classes, id_, roles in numbers]
    words = " \0 ".join(names).encode("ascii", "replace").translate(_LETTERS).split()
    codes = np.fromiter(map(_CODES.__getitem__, words), np.intp, len(words))
    is_word = codes != _END_OF_NAME
    owners, codes = (~is_word).cumsum()[is_word], codes[is_word]
    families = np.zeros(len(names), np.intp)
    np.bitwise_or.at(families, owners, codes >> NAME_BITS)
    looks = "\0".join([tag + classes.partition(" ")[0][:12] for tag, classes, _, _ in numbers])
    styles = np.fromiter(map(crc32, looks.encode("utf-8", "replace").split(b"\0")), np.intp, len(names))
    return NameFeatures(of_node, owners, codes & _HASH, families, styles >> 12)


def _roles(elements: list[Element]) -> dict[Element, str]:
    """Words for the few elements that have a role or are hidden. One query costs less than asking each element."""
    roles = {one: f"{one.attr('role') or ''} {one.attr('itemprop') or ''}" for one in _WITH_ROLE.filter(elements)}
    return roles | {one: f"unseen {roles.get(one, '')}" for one in _UNSEEN.filter(elements)}


class _Codes(dict[bytes, int]):
    """The `_code` of the words met lately. A look-up takes half as long as with `lru_cache`."""

    def __missing__(self, word: bytes) -> int:
        if len(self) >= _MOST_CODES:
            self.clear()
        return self.setdefault(word, _code(word))


_CODES = _Codes()


def _code(word: bytes) -> int:
    """The word's families above its hash."""
    if word == b"\0":
        return _END_OF_NAME
    text, families = _FALSE_FRIENDS.sub(" ", f"^{word.decode()}$"), 0
    for at in range(len(text) - 2):
        if text[at : at + 3] in _BY_OPENING:
            for stem, bit in _BY_OPENING[text[at : at + 3]]:
                families |= bit * text.startswith(stem, at)
    return families << NAME_BITS | crc32(word[:_STEM]) & _HASH
