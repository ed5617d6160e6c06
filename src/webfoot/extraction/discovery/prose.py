"""Running text in a list's records. It is one value, whatever links, lists and paragraphs it has."""

from collections import Counter
from collections.abc import Sequence

from webfoot.extraction.discovery.bodies import is_byline, is_named_body
from webfoot.extraction.discovery.outline import Child, Outline
from webfoot.extraction.discovery.places import Part, style_of
from webfoot.extraction.discovery.sections import is_title
from webfoot.extraction.discovery.wording import ends_sentence
from webfoot.extraction.field_labels import label_prefix
from webfoot.extraction.surroundings import block_at
from webfoot.extraction.zones import HEADINGS
from webfoot.page import Node

_FLOW = HEADINGS | {"p", "ul", "ol", "blockquote", "pre"}


def have_bodies(records: Sequence[tuple[Outline, Sequence[Child]]]) -> bool:
    """Whether the records are a heading and running text, some with more paragraphs, lists or listings than others."""
    if records and all(_is_signed_body(children) for _, children in records):
        return True
    lengths, others = [], Counter[str]()
    for outline, children in records:
        shown = [child for child in children if child.end > child.start]
        heading, blocks = next(iter(shown), None), [child for child in shown[1:] if isinstance(child, Node)]
        if heading and blocks and is_title(outline, heading) and _is_sentence(outline, blocks[0]):
            lengths.append(len(blocks))
            others.update({style_of(outline, block) for block in blocks if not _is_sentence(outline, block)})
    has_field = any(count > 0.7 * len(lengths) for count in others.values())  # Such as a date, or a row of tags.
    return len(lengths) >= 0.7 * len(records) and len(set(lengths)) > 1 and not has_field


def _is_signed_body(children: Sequence[Child]) -> bool:
    """Whether these are the parts of a post's body, and the first is its byline."""
    box = next((child for child in children if child.end > child.start), None)
    if not (isinstance(box, Node) and box.parent and is_byline(box) and is_named_body(box.parent)):
        return False
    return box.element.select_one("h1, h2, h3, h4") is None


def are_prose(parts: list[Part]) -> bool:
    """Whether the elements at one place of the records hold running text."""
    tests = _have_paragraphs, _have_free_flow, _have_broken_lines, _have_cut_sentences, _are_stray_sentences
    return any(test(parts) for test in tests)


def _are_stray_sentences(parts: list[Part]) -> bool:
    """Whether they are sentences, and too few to show that their links stand at fixed places."""
    return 0 < len(parts) < 3 and all(part.node and _is_sentence(part.outline, part.node) for part in parts)


def _is_sentence(outline: Outline, node: Node) -> bool:
    return node.tag == "p" and not outline.classes[node.number] and ends_sentence(outline.text[node.start : node.end])


def _have_paragraphs(parts: list[Part]) -> bool:
    """Whether the elements hold plain paragraphs, some more and some fewer, and no heading or picture of their own."""
    counts = []
    for part in parts:
        children = part.outline.children[part.node.number] if part.node else []
        blocks = [child for child in children if isinstance(child, Node) and child.end > child.start]
        is_plain = blocks and blocks[0].tag == "p" and not part.outline.classes[blocks[0].number]
        if not is_plain or any(block.tag in HEADINGS for block in blocks):
            counts.append(0)
        elif blocks[0].end - blocks[0].start > 40:
            counts.append(len(blocks))
    return len(set(counts) - {0}) > 1 and sum(map(bool, counts)) >= 0.7 * len(parts)


def _have_free_flow(parts: list[Part]) -> bool:
    """Whether the elements hold what an editor writes: plain paragraphs, lists and quotations, in any number."""
    counts, has_sentence = [], 0
    for part in parts:
        children = part.outline.children[part.node.number] if part.node else []
        blocks = [child for child in children if isinstance(child, Node) and child.end > child.start]
        plain = [one for one in blocks if one.tag in _FLOW and not part.outline.classes[one.number]]
        if 2 * len(plain) > len(blocks) and blocks[0].tag not in HEADINGS:
            counts.append(len(blocks))
            has_sentence += any(one.end - one.start > 80 for one in plain)
    is_free = len(set(counts)) > 2 and max(counts) > 2 * min(counts) and max(counts) > 3
    return is_free and len(counts) >= 0.7 * len(parts) and 2 * has_sentence > len(counts)


def _have_broken_lines(parts: list[Part]) -> bool:
    """Whether the elements hold long lines of their own text, some more and some fewer, as a forum's posts do."""
    own = [part for part in parts if part.node and 2 * _own_length(part.outline, part.node) > part.end - part.start]
    lines = [[line for line in part.text.split("\n") if line] for part in own]
    long = sum(line.count(" ") > 4 and not label_prefix(line) for one in lines for line in one)
    return len(own) > 0.7 * len(parts) and len(set(map(len, lines))) > 1 and long > 0.7 * sum(map(len, lines))


def _own_length(outline: Outline, node: Node) -> int:
    return sum(child.end - child.start for child in outline.children[node.number] if not isinstance(child, Node))


def _have_cut_sentences(parts: list[Part]) -> bool:
    """Whether most open with a sentence and end with one, and links or emphasis stand in the middle of some."""
    sentences = cut = closed = 0
    for part in parts:
        block = block_at(part.outline.page, part.start)
        line = block.text.partition("\n")[0]
        if (
            block.start == part.start
            and block.runs[0].node is block.node
            and line.count(" ") > 4
            and ends_sentence(line)
        ):
            sentences += 1
            cut += block.runs[0].end < block.start + len(line)
            closed += ends_sentence(part.text) or (part.node is not None and part.node.tag in ("dd", "blockquote"))
    return min(sentences, closed) > 0.6 * len(parts) and cut > 0.1 * len(parts)
