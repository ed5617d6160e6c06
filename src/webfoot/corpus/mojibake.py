"""Mends UTF-8 that was once read as a one-byte encoding, by the site or because of a stray byte in the file."""

import re

_GARBLED = re.compile(
    "[Â-ôĂĹĐ√‚¬РСГв](?:(?<![à-ô])[^\x00-\x7fа-я]|(?<=[ÂÃÅ]) |(?<=[à-ô])[^\x00-\x7fÀ-ÿа-я][^\x00-\x1f!->@-\x7f])"
)
"""A lead byte and its continuations, or a space or "?" in place of one. ftfy's own test costs a third of a page's time.

From à to ô, a lead byte has two continuations or more. So "é’" and "çã" are spared that test.
"""
_PART = re.compile(r".{1,5000}[^ ]* *", re.DOTALL)
"""One bad word need not send all of a book-long paragraph through ftfy."""


def without_mojibake(text: str) -> str:
    """The text, or what it was before it was garbled.

    >>> without_mojibake("Le cafÃ© dâ€™Ã  cÃ´tÃ©"), without_mojibake("NÃO É")
    ('Le café d’à côté', 'NÃO É')
    """
    if text.isascii():
        return text
    # Two characters in a row that are not ASCII are far quicker to look for.
    suspect = b"??" in text.encode("ascii", "replace") or "Â" in text or "Ã" in text or "Å" in text
    if not (suspect and _GARBLED.search(text)):
        return text
    import ftfy

    return "".join(ftfy.fix_encoding(part) if _GARBLED.search(part) else part for part in _PART.findall(text))
