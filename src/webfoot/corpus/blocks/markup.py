"""What the tags, classes and roles of elements say about their text."""

import re
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

import numpy as np
from turbohtml import Document

from webfoot.corpus.blocks.outline import Integers
from webfoot.page import Node

NAME_BITS = 16

# Families of names, by the conventions of web authors. They also match inside words, as "nav" in "docnav".
FAMILIES = {
    "navigation": "nav|menu|breadcr|crumb|pager|paginat|toolbar|dropdown|^toc$|^skip|^prev$|^next$",
    "header": "header|masthead|banner|^top(bar)?$",
    "footer": "foot(?!note|ball)|copyright|colophon|legal|disclaim|contentinfo",
    "aside": "side(bar|col|box)|^a?side$|widget|complementary|^rail$",
    "related": "relat|recommend|popular|trending|similar|teaser|^more$|latest|recent|promo",
    "comment": "comment(?!ary)|kommentar|comentario|disqus|respond|^repl(y|ies)$",
    "social": "shar(e|ing)|social|follow|newsletter|subscri|signup|login|^cta$",
    "advert": "^ads?$|advert|sponsor|werbung|anzeige",
    "overlay": "cookie|consent|gdpr|modal|popup|dialog|overlay|tooltip|^noscript$",
    "hidden": "^unseen$|hidden|^hide$|^sr$",
    "byline": "author|byline|^meta|date$|^time|^tags?$|categor|^bio$|signature",
    "caption": "caption|^figure$|credit|gallery|photo|slide|carousel",
    "control": "^(form|button|btn|select|option|label|textarea|search|filters?)$",
    "article": "article|entry|story|^prose$|markdown",
    "main": "^main",
    "content": "content|^text$|(post|message)body",
    "forum": "forum|thread|topic|^message|^answer|^question|discussion|postbit|^bb",
    "post": "^post",
    "product": "product|price|^cart$",
    "card": "cards?$|items?$|^tile$|^grid$|listing|result",
    "list": "^[uod]l$",
    "table": "^table$",
    "quote": "quote",
    "code": "^pre$|^code|highlight",
}
_FAMILIES = [re.compile(pattern) for pattern in FAMILIES.values()]
_ANY_FAMILY = re.compile("|".join(FAMILIES.values()))
# Keeps letters, in lower case, and the NUL that parts two names, which the parser lets into no attribute.
_LETTERS = bytes(ord(chr(code).lower()) if code == 0 or bytes([code]).isalpha() else 32 for code in range(256))
_HASH = (1 << NAME_BITS) - 1
_END_OF_NAME = -1
_STEM = 7
_LONGEST_NAME = 120
_UNSEEN = '[hidden], [aria-hidden=true], [style*="display:none"], [style*="display: none"]'


@dataclass(frozen=True, slots=True)
class Names:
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
    """For each name, a number for its tag and first class, which elements that play the same part have in common."""


def read_names(document: Document, nodes: list[Node]) -> Names:
    role = _roles(document).get
    numbers: dict[tuple[str, str | None, str | None, str], int] = {}
    of_node = [
        numbers.setdefault((node.tag, element.attr("class"), element.attr("id"), role(element, "")), len(numbers))
        for node in nodes
        for element in [node.element]
    ]
    names = [f"{tag} {roles} {id_ or ''} {classes or ''}"[:_LONGEST_NAME] for tag, classes, id_, roles in numbers]
    words = "\0".join(names).encode("ascii", "replace").translate(_LETTERS)
    codes = np.fromiter(map(_code, words.replace(b"\0", b" \0 ").split()), np.intp)
    is_word = codes != _END_OF_NAME
    owners, codes = (~is_word).cumsum()[is_word], codes[is_word]
    families = np.zeros(len(names), np.intp)
    np.bitwise_or.at(families, owners, codes >> NAME_BITS)
    looks: dict[tuple[str, str | None], int] = {}
    styles = [
        looks.setdefault((tag, classes and classes.partition(" ")[0][:12]), len(looks))
        for tag, classes, _, _ in numbers
    ]
    return Names(np.array(of_node), owners, codes & _HASH, families, np.array(styles))


def _roles(document: Document) -> dict[object, str]:
    """Words for the few elements that have a role or are hidden. One query costs less than asking each element."""
    roles: dict[object, str] = {
        element: f"{element.attr('role') or ''} {element.attr('itemprop') or ''}"
        for element in document.select("[role], [itemprop]")
    }
    for element in document.select(_UNSEEN):
        roles[element] = f"unseen {roles.get(element, '')}"
    return roles


@lru_cache(1 << 16)
def _code(word: bytes) -> int:
    """The word's families above its hash."""
    if word == b"\0":
        return _END_OF_NAME
    text = word.decode()
    families = (
        sum(1 << bit for bit, family in enumerate(_FAMILIES) if family.search(text)) if _ANY_FAMILY.search(text) else 0
    )
    return families << NAME_BITS | crc32(word[:_STEM]) & _HASH
