"""Mends UTF-8 that was once read as a one-byte encoding, by the site or because of a stray byte in the file."""

import re

_NON_ASCII_PAIR = re.compile("[Â-ôĂĹĐ√‚¬РСГв](?:[^\x00-\x7fа-я]|(?<=[ÂÃÅ]) )")
"""A lead byte and a continuation, or the space that stands for one. ftfy's own test costs a third of a page's time."""
_PART = re.compile(r".{1,5000}[^ ]* *", re.DOTALL)
"""One bad word need not send all of a book-long paragraph through ftfy."""


def without_mojibake(text: str) -> str:
    """The text, or what it was before it was garbled.

    >>> without_mojibake("Le cafÃ© dâ€™Ã  cÃ´tÃ©"), without_mojibake("NÃO É")
    ('Le café d’à côté', 'NÃO É')
    """
    if text.isascii() or not _NON_ASCII_PAIR.search(text):
        return text
    import ftfy

    return "".join(ftfy.fix_encoding(part) if _NON_ASCII_PAIR.search(part) else part for part in _PART.findall(text))
