"""Everything that a constraint can ask of a token, a text node or an address."""

import re
from dataclasses import dataclass, replace
from functools import cache
from operator import attrgetter
from typing import Literal

from webfoot.extraction.field_labels import is_subheading
from webfoot.extraction.values.features import columns as c, elements as e, texts
from webfoot.extraction.values.features.layers import ELEMENTS, Grain
from webfoot.extraction.wording import is_digest

Side = Literal["first", "last"]
"""A value's first unit or its last."""
Constraint = tuple[str, str]
"""A feature's name and the value that it must have, such as ("word-1", "around")."""


@dataclass(frozen=True, slots=True, eq=False)
class Feature:
    name: str
    layer: str
    column: c.FeatureColumn
    cost: float
    """How likely a rule is to fit by accident when it uses this feature. Pruning prefers cheap ones."""
    wording: str
    """The constraint in plain words, with {value} and, if the feature has neighbours, {which}."""
    many: bool = False
    """Whether the column holds several values, with spaces between."""
    part: Literal["all", "first", "last"] = "all"
    """Which of a range's units have the feature."""
    offset: int = 0
    """The column is read this many ranges further on."""

    @property
    def quotes(self) -> Literal["text", "name", None]:
        """Whether its values are pieces of a page's text, or names from its markup. Shapes and counts are neither."""
        if '"{value}"' not in self.wording or _BLANKED.search(self.name):
            return None
        return "name" if _NAMING.search(self.name) else "text"

    def spelling(self, value: str) -> str:
        """A value as the column would have it, however a person typed it."""
        if is_digest(value):
            return value
        if self.name.startswith("word"):
            return texts.stem(value)
        return texts.key(value) if self.name.startswith(_KEYED) else value


_KEYED: tuple[str, ...] = ("text-", "text+", "label", "heading", "row_header", "column_header", "line_label")
_KEYED += ("previous_text", "next_text", "last_label", "last_heading", "row_name", "column_name")


_BLANKED, _NAMING = re.compile("shape|pattern|line_last"), re.compile(r"(^|_)(class|id|itemprop|rel)\b")


def _around(feature: Feature, before: int, after: int, cost: float, step: float = 0.5) -> list[Feature]:
    """A feature, and the same for its neighbours: the previous one costs `cost`, and further ones more."""
    return [
        replace(feature, name=f"{feature.name}{n:+}", offset=n, cost=cost + step * (abs(n) - 1) + 0.3 * (n > 0))
        if n
        else feature
        for n in range(-before, after + 1)
    ]


def _edges(name: str, layer: str, column: c.FeatureColumn, cost: float, noun: str, many: bool = False) -> list[Feature]:
    return [
        Feature(f"starts_{name}", layer, column, cost, f"it starts {noun}", many, "first"),
        Feature(f"ends_{name}", layer, column, cost, f"it ends {noun}", many, "last"),
    ]


def _element(name: str, column: c.FeatureColumn, cost: float, noun: str, many: bool = False) -> list[Feature]:
    inside = Feature(f"in_{name}", "elements", column, cost, f"it is inside {noun}", many)
    return [inside, *_edges(name, "elements", column, cost + 0.3, noun, many)]


_MARKUP = [
    *_element("tag", c.of_elements(attrgetter("tag")), 1.0, "a <{value}>"),
    *_element("class", c.attribute("class", "elements"), 1.0, 'an element of class "{value}"', many=True),
    *_element("id", c.attribute("id", "elements"), 1.0, 'the element with the id "{value}"'),
    *_element(
        "itemprop", c.attribute("itemprop", "elements"), 0.7, 'an element with the itemprop "{value}"', many=True
    ),
    *_around(Feature("tag", "runs", c.tags, 0.8, "{which} text is in a <{value}>"), 1, 1, 1.7),
    *_around(
        Feature("class", "runs", c.attribute("class", "runs"), 0.8, '{which} text has the class "{value}"', True),
        1,
        1,
        1.5,
    ),
    Feature("path", "runs", c.path(3), 1.2, "its path ends in {value}"),
    Feature("long_path", "runs", c.path(6), 1.5, "its path ends in {value}"),
    Feature("depth", "runs", c.of_holders(lambda node: str(node.depth)), 1.9, "it lies {value} elements deep"),
    Feature("child", "runs", c.place(0), 1.5, "its element's tag and place are {value}"),
    Feature("parent", "runs", c.place(1), 1.7, "its parent's tag and place are {value}"),
    Feature("grandparent", "runs", c.place(2), 1.9, "its grandparent's tag and place are {value}"),
    Feature("rank", "runs", c.ranks, 1.5, "it is number {value} of its kind on the page"),
    Feature("column", "runs", c.of_holders(c.column_number), 1.2, "it is in column {value}"),
    *_around(Feature("text", "runs", c.keys, 2.8, '{which} text reads "{value}"'), 2, 2, 1.2, 0.7),
]
_TEXT_NODES = [
    *_edges("block", "blocks", c.every("blocks"), 0.4, "a block"),
    *_around(
        Feature("pattern", "runs", c.of("runs", texts.node_pattern), 1.8, '{which} text looks like "{value}"'),
        1,
        1,
        2.4,
    ),
    Feature("text_first", "runs", c.of("runs", texts.first_word), 2.4, 'its text starts with "{value}"'),
    Feature("text_last", "runs", c.of("runs", texts.last_word), 2.4, 'its text ends with "{value}"'),
    Feature("text_number", "runs", c.ranks_in_element, 1.5, "it is text number {value} of its element"),
    Feature("label", "runs", c.labels, 1.0, 'the last label is "{value}"'),
    Feature("heading", "runs", c.headings, 1.4, 'the last heading is "{value}"'),
    Feature("row_header", "runs", c.headers("row"), 1.0, 'its row starts with "{value}"'),
    Feature("column_header", "runs", c.headers("column"), 1.2, 'its column is headed "{value}"'),
    Feature("in_title", "runs", c.in_title, 1.2, "it is also in the page's title ({value})"),
    Feature("same_as", "runs", c.same_as("runs"), 0.8, "its text repeats {value}", True),
    Feature("block_same_as", "blocks", c.same_as("blocks"), 0.8, "its block repeats {value}", True),
]
_TOKENS = [
    *_edges("text", "runs", c.every("runs"), 0.4, "a text node"),
    *_edges("word", "words", c.every("words"), 0.9, "a word or number"),
    *_edges("line", "lines", c.every("lines"), 0.5, "a line"),
    *_edges("clause", "clauses", c.every("clauses"), 0.5, "a clause"),
    *_edges("field", "fields", c.every("fields"), 0.5, "a field"),
    *_edges("bare_line", "bare_lines", c.every("bare_lines"), 0.6, "a line, punctuation aside"),
    *_edges("bare_field", "bare_fields", c.every("bare_fields"), 0.5, "a field, punctuation aside"),
    *_edges("bare_clause", "bare_clauses", c.every("bare_clauses"), 0.5, "a clause, punctuation aside"),
    *_edges("segment", "segments", c.every("segments"), 0.8, "a segment"),
    *_around(Feature("word", "tokens", c.of("tokens", texts.stem), 2.6, '{which} token is "{value}"'), 3, 3, 1.2),
    *_around(
        Feature("shape", "tokens", c.of("tokens", texts.shape), 1.6, '{which} token looks like "{value}"'), 2, 2, 1.7
    ),
    *_around(Feature("kind", "tokens", c.of("tokens", texts.kind), 1.0, "{which} token is a {value}"), 1, 1, 1.4),
    *_around(Feature("gap", "tokens", c.gaps, 1.2, "the space before {which} token is: {value}"), 1, 2, 1.2),
    *_around(Feature("meaning", "tokens", c.word_classes, 1.0, "{which} token is a {value}", True), 2, 2, 1.2),
    *_around(Feature("shapes", "tokens", c.shape_pairs, 2.4, '{which} token starts the shapes "{value}"'), 2, 1, 2.4),
    *_around(
        Feature("calendar", "tokens", c.of("tokens", texts.calendar), 1.0, "{which} token is a {value}"), 2, 2, 1.2
    ),
    *_around(Feature("enclosed", "tokens", c.enclosures, 1.2, "{which} token is in {value}"), 1, 1, 1.4),
    Feature("tab", "tokens", c.tab_stops, 1.4, "it is set {value} characters into its line"),
    Feature("prefix", "tokens", c.of("tokens", lambda token: token[:3].lower()), 3.0, 'it starts with "{value}"'),
    Feature("suffix", "tokens", c.of("tokens", lambda token: token[-3:].lower()), 2.6, 'it ends with "{value}"'),
    Feature("soon_after", "tokens", c.words_before, 1.8, 'it comes soon after "{value}"', True),
    Feature("also_after", "tokens", c.echoes, 3.0, 'it also stands after "{value}"', True),
    *_around(
        Feature("line_first", "lines", c.of("lines", texts.first_word), 1.6, '{which} line starts with "{value}"'),
        1,
        1,
        1.9,
    ),
    *_around(
        Feature("line_last", "lines", c.of("lines", texts.last_mark), 1.9, '{which} line ends with "{value}"'),
        1,
        0,
        2.1,
    ),
    *_around(
        Feature("line_pattern", "lines", c.of("lines", texts.pattern), 1.9, '{which} line looks like "{value}"'),
        1,
        1,
        1.9,
    ),
    *_around(
        Feature("line_has", "lines", c.of("lines", texts.words), 2.6, '{which} line has "{value}"', True), 0, 1, 2.8
    ),
    Feature("line_words", "lines", c.of("lines", texts.length), 2.4, "its line has about {value} words"),
    Feature("line_case", "lines", c.of("lines", texts.casing), 2.4, "its line is in {value} case"),
    Feature("line_label", "lines", c.line_labels, 1.2, 'its line has the label "{value}"'),
    Feature("line_number", "lines", c.number_in("lines", "blocks"), 2.0, "it is about line {value} of its block"),
    Feature("indent", "lines", c.indents, 1.9, "its line is indented by about {value}"),
    *_around(
        Feature(
            "clause_first", "clauses", c.of("clauses", texts.first_word), 1.4, '{which} clause starts with "{value}"'
        ),
        1,
        1,
        2.0,
    ),
    Feature("clause_has", "clauses", c.of("clauses", texts.words), 1.8, 'its clause has "{value}"', True),
    Feature("clause_words", "clauses", c.of("clauses", texts.length), 2.6, "its clause has about {value} words"),
    Feature(
        "field_number", "fields", c.number_in("fields", "segments"), 2.0, "it is about field {value} of its segment"
    ),
    Feature("block_number", "blocks", c.number_on_page("blocks"), 2.6, "it is about block {value} of the page"),
    *_edges("phrase", "phrases", c.every("phrases"), 1.2, "a phrase"),
    Feature("phrase_has", "phrases", c.of("phrases", texts.words), 1.9, 'its phrase has "{value}"', True),
    Feature("phrase_words", "phrases", c.of("phrases", texts.length), 2.2, "its phrase has about {value} words"),
    Feature("phrase_case", "phrases", c.of("phrases", texts.casing), 2.2, "its phrase is in {value} case"),
    Feature("phrase_pattern", "phrases", c.of("phrases", texts.pattern), 2.2, 'its phrase looks like "{value}"'),
]
_ADDRESSES = [
    Feature("attribute", "runs", c.of_addresses(lambda name, _: name), 0.5, "the address is a {value}"),
    Feature(
        "address_has",
        "runs",
        c.of_addresses(lambda _, value: texts.words(value)),
        1.6,
        'the address has "{value}"',
        True,
    ),
    Feature("rel", "runs", c.attribute("rel", "runs"), 0.8, 'its rel is "{value}"', True),
    Feature("text_before", "runs", c.text_before, 1.5, 'it follows "{value}"'),
]

_CLASSES, _PATTERNS = c.attribute("class", "runs"), e.run_patterns
_NODES = [
    Feature("id", "runs", c.attribute("id", "runs"), 0.8, 'its id is "{value}"'),
    Feature("itemprop", "runs", c.attribute("itemprop", "runs"), 0.5, 'its itemprop is "{value}"', True),
    Feature("has", "runs", c.of_holders(e.data_names), 1.4, "it has the attribute {value}", True),
    Feature("parent_class", "runs", c.of_holders(e.parent_class), 1.0, 'its parent has the class "{value}"', True),
    Feature("opens_class", "runs", c.of_holders(e.opened_classes), 1.3, 'it opens an element of class "{value}"', True),
    Feature("place", "runs", c.of_holders(e.places), 2.0, "its parent and it are the children number {value}"),
    Feature("parent_place", "runs", c.of_holders(e.parent_places), 2.2, "the two above it are the children {value}"),
    Feature("item_place", "runs", e.item_places, 2.0, "its place in a long list is {value}"),
    Feature("extent", "runs", e.with_page(e.extent), 0.9, "its text's extent is: {value}"),
    Feature("link_has", "runs", e.LinkWords, 1.6, 'it is in a link whose address has "{value}"', True),
    Feature(
        "linked", "runs", c.of_holders(lambda node: "yes" if node.linked else "no"), 1.4, "it is in a link: {value}"
    ),
    Feature("text_words", "runs", c.of("runs", texts.length), 3.0, "it has about {value} words"),
    Feature("previous_text", "runs", e.of_run(e.LabelKeys, "previous"), 1.2, 'the text before it reads "{value}"'),
    Feature("next_text", "runs", e.of_run(c.keys, "next"), 1.5, 'the text after it reads "{value}"'),
    Feature(
        "previous_class", "runs", e.of_run(_CLASSES, "previous"), 1.5, 'the text before has the class "{value}"', True
    ),
    Feature("next_class", "runs", e.of_run(_CLASSES, "next"), 1.8, 'the text after it has the class "{value}"', True),
    Feature(
        "previous_pattern", "runs", e.of_run(_PATTERNS, "previous"), 2.4, 'the text before it looks like "{value}"'
    ),
    Feature("next_pattern", "runs", e.of_run(_PATTERNS, "next"), 2.7, 'the text after it looks like "{value}"'),
    Feature("first_tag", "runs", e.of_run(c.tags, "first"), 2.0, "its first text is in a <{value}>"),
    Feature("first_class", "runs", e.of_run(_CLASSES, "first"), 1.9, 'its first text has the class "{value}"', True),
    Feature("icon_class", "runs", e.with_page(e.icon), 0.7, 'it opens with an icon of class "{value}"', True),
    Feature("classless", "runs", c.of_holders(e.classless), 2.2, "there is no class on: {value}", True),
    Feature("last_label", "runs", e.last_block(is_subheading), 1.0, 'the last label or subheading is "{value}"'),
    Feature(
        "last_heading",
        "runs",
        e.last_block(lambda block: block.kind == "heading"),
        1.4,
        'the last heading is "{value}"',
    ),
    Feature("row_name", "runs", e.of_run(c.headers("row"), "first"), 1.0, 'its row starts with "{value}"'),
    Feature("column_name", "runs", e.with_page(e.header), 1.0, 'its column is named "{value}"'),
]

FEATURES = {feature.name: feature for feature in (*_MARKUP, *_TEXT_NODES, *_TOKENS, *_ADDRESSES, *_NODES)}
_OF_OWN_TEXT = [FEATURES[name] for name in ("pattern", "text_first", "text_last", "in_title", "same_as")]


@cache
def features_of(grain: Grain) -> dict[str, Feature]:
    """The features that units of this grain have. The neighbours of an element are texts, and not other elements."""
    if grain == ELEMENTS:
        markup = [one for one in _MARKUP if one.part == "all" and not one.offset and one.name != "text"]
        return {feature.name: feature for feature in markup + _NODES + _OF_OWN_TEXT}
    extra = {"runs": _TEXT_NODES, "tokens": _TEXT_NODES + _TOKENS}.get(grain, _ADDRESSES + _NODES)
    return {feature.name: feature for feature in _MARKUP + extra}


def in_words(constraint: Constraint) -> str:
    """A constraint as a person would say it.

    >>> in_words(("word-2", "high"))
    'the second previous token is "high"'
    """
    feature = FEATURES[constraint[0]]
    ordinal = ("", "", "second ", "third ")[abs(feature.offset)]
    which = f"the {ordinal}{'previous' if feature.offset < 0 else 'next'}" if feature.offset else "its"
    wording = (
        feature.wording.replace('"{value}"', "{value} (a digest)") if is_digest(constraint[1]) else feature.wording
    )
    return wording.format(value=constraint[1], which=which)
