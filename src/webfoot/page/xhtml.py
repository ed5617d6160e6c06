"""XHTML may write an empty element as `<script src="a.js"/>`. HTML would take all that follows for its content."""

import re
from typing import AnyStr

_DECLARED = r"<\?xml|DTD XHTML|www\.w3\.org/1999/xhtml"
_PROLOGUE = 1024
# An element whose end tag is the next tag was not meant to be empty.
_EMPTY = r"<(script|style|title|iframe|textarea)(\s[^<>]*+(?<=/)|/)>(?![^<]*+</\1)"


def with_end_tags(content: AnyStr) -> AnyStr:
    """Close the empty elements that hold raw text in HTML, if the page says that it is XHTML.

    >>> with_end_tags('<?xml version="1.0"?><title/><p>Text')
    '<?xml version="1.0"?><title/></title><p>Text'
    """

    def spelled(text: str) -> AnyStr:
        return text if isinstance(content, str) else text.encode()

    if re.search(spelled(_DECLARED), content[:_PROLOGUE]):
        return re.sub(spelled(_EMPTY), spelled(r"\g<0></\1>"), content)
    return content
