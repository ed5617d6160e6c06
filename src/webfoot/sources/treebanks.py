"""CoNLL-U as a source: texts that another tool has tokenised and tagged."""

import io
import re
from collections.abc import Iterator

from webfoot.errors import WebfootError
from webfoot.formats.conllu import parse_treebank
from webfoot.page.readers import PLAIN
from webfoot.sources.resource import TOO_LARGE, Resource, Skips
from webfoot.sources.rows import lines_of

_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:[\s_]+id\s*=\s*(.*\S))?")
_LONGEST = 4 << 20


def read_conllu(file: io.BufferedReader, name: str, skips: Skips, encoding: str | None) -> Iterator[Resource]:
    """A page for each `# newdoc`. A longer run of sentences than `_LONGEST` characters is cut into several."""
    lines: list[str] = []
    document, first, size = name, 1, 0
    for number, line in enumerate(lines_of(file, encoding), 1):
        new = _NEW_DOCUMENT.match((line or "").lstrip())
        if new or (size > _LONGEST and not lines[-1].strip()):
            yield from _document(lines, document, name, first, skips)
            lines, first, size = [], number, 0
            document = (new and new[1]) or f"{name}:{number}"
        if line is None or size > 2 * _LONGEST:
            cause = f"at line {number} a sentence is longer than the limit of {_LONGEST >> 20} MB"
            return skips.fault(f"The rest of {name}", f"{cause}. End each with an empty line", TOO_LARGE)
        lines.append(line)
        size += len(lines[-1])
    yield from _document(lines, document, name, first, skips)


def _document(lines: list[str], document: str, file: str, first: int, skips: Skips) -> Iterator[Resource]:
    """Each sentence is a paragraph. A contraction has the tag and lemma of its first word, as our own tokens do."""
    if not any(line.strip() and not line.startswith("#") for line in lines):
        return
    try:
        sentences = parse_treebank("".join(lines), file, first)
    except WebfootError as error:
        return skips.fault(f"The document {document}", str(error))
    tags = "\n\n".join(
        "\n".join(f"{token.form}\t{token.words[0].tag}\t{token.words[0].lemma}" for token in sentence.tokens)
        for sentence in sentences
    )
    text = "\n\n".join(sentence.text for sentence in sentences)
    yield Resource(document, text, PLAIN, place=f"{file}, line {first}", tags=tags)
