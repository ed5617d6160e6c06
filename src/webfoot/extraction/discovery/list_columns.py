"""Choose, name and order the columns of a list."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from webfoot.extraction.discovery.columns import Candidate, candidates, with_parts
from webfoot.extraction.discovery.findings import ADDRESSES, Finding, Row
from webfoot.extraction.discovery.naming import column_name, field_word, name_from_markup, name_from_values
from webfoot.extraction.discovery.outline import Outline, enclosing_link
from webfoot.extraction.discovery.tables import UNNAMED
from webfoot.extraction.discovery.wording import SEPARATORS, is_label, is_shortened, may_be_label

_MOST_CANDIDATES = 150
_FIXED_FACTS = frozenset(
    {
        "price",
        "old_price",
        "availability",
        "brand",
        "category",
        "author",
        "date",
        "location",
        "company",
        "rating",
        "status",
        "badge",
    }
)
"""The fields that are worth a column even where all records agree."""
_FIRST = {"title": 0, "name": 0}


def list_columns(rows: Sequence[Row], outlines: Sequence[Outline], is_table: bool) -> list[Candidate]:
    """`outlines` has the page of each row."""
    found = sorted(candidates(rows), key=lambda one: -len(one.values))[:_MOST_CANDIDATES]
    for one in found:
        one.column.name = _name(one, outlines)
    found = _merged([one for one in found if one.column.keys != ["section"] or _has_sections(one, outlines)])
    for one in found:
        one.merit = _merit(one, outlines, len(rows))
    _mark_parts(found)
    found = _without_repeats(sorted((one for one in found if one.merit), key=lambda one: -one.merit))
    title = None if is_table else _name_title(found, len(rows))
    _name_addresses(found, title)
    found = [
        part
        for one in found
        for part in ([one] if one.extra or (is_table and one.sample.label[:1] != UNNAMED) else with_parts(one, rows))
    ]
    places = {one: _place(one, rows, is_table) for one in found}
    return sorted(
        found,
        key=lambda one: (
            one is not title,
            _is_cell(one) is False and is_table,
            one.merit < 0.3,
            one.sample.origin != "text",
            places[one],
        ),
    )


def _mark_parts(found: list[Candidate]) -> None:
    """Where an element is a column and its children are too, the children count little unless they have a name."""
    wholes = {key: one for one in found if one.sample.origin == "text" and one.merit for key in one.column.keys}
    for one in list(dict.fromkeys(wholes.values())):
        steps = one.column.keys[0].split("/")
        whole = next(filter(None, (wholes.get("/".join(steps[:depth])) for depth in range(2, len(steps)))), None)
        if whole and whole is not one:
            named = one.type in ("price", "date") or (
                field_word(one.column.name) and one.column.name != whole.column.name
            )
            one.extra, one.merit = not named, one.merit * (0 if one.is_constant else 0.9 if named else 0.3)


def _is_cell(one: Candidate) -> bool:
    return (
        one.column.keys[0].count("/") == 1
        and one.sample.origin == "text"
        and one.sample.node is not None
        and one.sample.node.cell is not None
        and bool(one.sample.label)
    )


def _place(one: Candidate, rows: Sequence[Row], is_table: bool) -> float:
    """How far into its record a value stands."""
    numbers = list(one.values)[:10]
    if one.column.keys == ["section"]:
        return 1e9
    if is_table:
        return (
            fmean(
                list(rows[n]).index(next(key for key in one.column.keys if key in rows[n])) / len(rows[n])
                for n in numbers
            )
            if not _is_cell(one)
            else fmean(
                finding.node.cell.column if finding.node and finding.node.cell else 0 for finding in one.findings[:10]
            )
        )
    starts = [
        min(found.start for key, found in rows[n].items() if isinstance(found, Finding) and key != "section")
        if any(isinstance(found, Finding) and key != "section" for key, found in rows[n].items())
        else 0
        for n in numbers
    ]
    return fmean(finding.start - start for finding, start in zip(one.findings, starts, strict=False))


def _has_sections(one: Candidate, outlines: Sequence[Outline]) -> bool:
    """Whether some page has its records under several headings, and several records under one."""
    headings = {(outlines[number], text) for number, text in zip(one.values, one.texts, strict=True)}
    return len({outline for outline, _ in headings}) < len(headings) < 0.7 * len(one.values)


def _name(one: Candidate, outlines: Sequence[Outline]) -> str:
    label, origin = one.sample.label, one.sample.origin
    name = (
        ""
        if (label.startswith(UNNAMED) and label[1:].strip().isdigit()) or (label == UNNAMED and origin != "text")
        else column_name(label)
    )
    if one.column.keys == ["section"]:
        return "section"
    if origin == "microdata" or origin in ADDRESSES or origin.startswith("data-"):
        return name if origin == "microdata" else name_from_values(one.findings)
    if origin != "text":
        kind = (
            "datetime"
            if origin == "datetime"
            else name_from_markup(one.findings, generic=False) or name_from_values(one.findings)
        )
        return f"{name}_{column_name(origin)}" if name else kind
    if name and (label != UNNAMED or one.type == "number"):
        inner = (
            name_from_markup(one.findings, generic=False)
            if one.sample.node and one.sample.node.cell and not _is_cell(one) and ":" not in one.column.keys[0]
            else None
        )
        return f"{name}_{inner}" if inner and inner != name else name
    field, before = name_from_markup(one.findings, generic=False), _wording_before(one, outlines)
    if before and (field in (None, "price") or is_label(before)) and len(before) > 2 and len(before.split()) < 4:
        name = column_name(before)
        return f"{name}_price" if field == "price" and "price" not in name else name
    if before and before.casefold() == "by":
        return "author"
    kind = name_from_values(one.findings)
    return field or (kind if kind not in ("text", "description", "number") else name_from_markup(one.findings) or kind)


def _wording_before(one: Candidate, outlines: Sequence[Outline]) -> str | None:
    """The short text that stands before nearly every value, on its line."""
    texts: Counter[str] = Counter()
    for number, finding in list(zip(one.values, one.findings, strict=True))[:12]:
        outline = outlines[number]
        before = outline.between(0, finding.start)[-1:]
        near = before and (
            "\n" not in outline.text[outline.runs[before[0]].end : finding.start] or is_label(outline.texts[before[0]])
        )
        texts[outline.texts[before[0]] if near else ""] += 1
    text, count = texts.most_common(1)[0]
    return (
        text.lstrip(SEPARATORS)
        if count >= max(2, 0.8 * texts.total()) and may_be_label(text) and not one.is_constant
        else None
    )


def _is_former(one: Candidate) -> bool:
    return one.column.name == "old_price" or bool(one.sample.node and one.sample.node.struck)


def _merged(found: list[Candidate]) -> list[Candidate]:
    """Join the columns that look alike and that no record has both of: a record of another style has its own."""
    kept: list[Candidate] = []
    for one in found:
        affinities = [
            (_affinity(other, one), -place)
            for place, other in enumerate(kept)
            if other.values.keys().isdisjoint(one.values)
        ]
        affinity, place = max(affinities, default=(0, 0))
        if affinity >= 2:
            kept[-place] = kept[-place].absorb(one)
        else:
            kept.append(one)
    return kept


def _affinity(one: Candidate, other: Candidate) -> float:
    left, right = one.sample, other.sample
    if (
        left.label.casefold() != right.label.casefold()
        or (left.origin in ADDRESSES) != (right.origin in ADDRESSES)
        or _is_former(one) != _is_former(other)
    ):
        return 0
    if left.origin != right.origin and (left.origin not in ADDRESSES or "href" in (left.origin, right.origin)):
        return 0
    steps = [
        key.rpartition("@")[0].split("/") if "@" in key else key.split("/")
        for key in (one.column.keys[0], other.column.keys[0])
    ]
    shared = next((depth for depth, (a, b) in enumerate(zip(*steps, strict=False)) if a != b), min(map(len, steps)))
    tags = [[re.split(r"[.=\[]", step)[0] for step in path[shared:]] for path in steps]
    named = one.column.name == other.column.name and field_word(one.column.name) is not None
    same_leaf = (steps[0][-1] == steps[1][-1] and "." in steps[0][-1]) or steps[0][-2:] == steps[1][-2:]
    typed = one.type == other.type != "text"
    similar = one.type == other.type and 0.4 < one.length / other.length < 2.5 and one.is_constant == other.is_constant
    wrapped = any(path in ([], ["#text"]) for path in tags) or (tags[0] == tags[1] and left.origin != "text")
    own_names = {one.column.name, other.column.name} - {"text", "description", "number"}
    if len(own_names) > 1:
        return 0
    return (
        2 * named
        + 1.5 * same_leaf
        + typed
        + 0.5 * similar
        + (1.5 if wrapped else 0.5 * (tags[0] == tags[1]))
        + shared / 100
        - (one.type != other.type) * 0.5
    )


def _merit(one: Candidate, outlines: Sequence[Outline], records: int) -> float:
    """From 0, for no column, to about 1."""
    sample, name, fill = one.sample, one.column.name, len(one.values) / records
    if _is_cell(one):
        return 2.0 + fill if not (one.is_constant and _is_control(sample) and sample.label.startswith(UNNAMED)) else 0
    if one.is_constant and (sample.origin != "text" or _is_control(sample) or is_label(sample.text)):
        return 0
    if one.is_constant and not (
        sample.label
        or (name in _FIXED_FACTS and _is_own_line(one, outlines))
        or one.type != "text"
        or (fill < 0.8 and one.length < 25 and _is_own_line(one, outlines))
    ):
        return 0
    merit: float = fill**0.5 * (0.6 + 0.4 * one.variety) * (0.5 if one.is_constant else 1)
    if sample.origin == "text":
        hidden = outlines[next(iter(one.values))].is_hidden(sample.node, sample.start - 40)
        known = 1.3 if field_word(name) or sample.label else 1
        return merit * known * (0.6 if hidden else 1) * (0.3 if _is_control(sample) else 1)
    if sample.origin in ADDRESSES:
        return merit * fill * (0.9 if one.variety > 0.5 else 0.3)
    if sample.origin.startswith("data-"):
        return merit * (0.55 if field_word(name.replace("_", "-")) else 0.15)
    return merit * (
        0.9
        if sample.origin in ("datetime", "class", "microdata") or name == "rating"
        else 0.25
        if sample.label
        else 0.5
    )


def _is_own_line(one: Candidate, outlines: Sequence[Outline]) -> bool:
    """A fixed text that others follow on its line is their wording, as "by" is."""
    text = outlines[next(iter(one.values))].text
    return len(one.sample.text) > 2 and text[one.sample.end : one.sample.end + 1] != " "


def _is_control(finding: Finding) -> bool:
    """Whether the text is on a button, or on a link that leads to no page."""
    node = finding.node
    link = enclosing_link(node)
    if link and (
        re.search(r"btn|button", link.attr("class"))
        or link.attr("href").startswith("javascript:")
        or link.attr("href") == "#"
    ):
        return True
    for _ in range(3):
        if node and node.tag in ("button", "select", "label"):
            return True
        node = node.parent if node else None
    return False


def _without_repeats(found: list[Candidate]) -> list[Candidate]:
    kept: list[Candidate] = []
    for one in found:
        for place, other in enumerate(kept):
            if _is_fuller(one, other):
                fuller = one.absorb(other)
                fuller.column.name, fuller.merit = other.column.name, other.merit
                # It takes the place and the role of the text that it completes.
                fuller.findings = other.findings
                kept[place] = fuller
                break
            if not _is_cell(one) and _repeats(one, other):
                if len(one.values) > len(other.values) and one.sample.origin == other.sample.origin:
                    kept[place] = other.absorb(one)
                break
        else:
            kept.append(one)
    return kept


def _is_fuller(one: Candidate, other: Candidate) -> bool:
    """Whether an attribute has in full what a text shows cut short."""
    if (
        other.sample.origin != "text"
        or one.sample.origin not in ("title", "alt", "aria-label", "data-title", "data-name")
        or (len(other.column.keys) > 1 and other.column.keys[0].count("@"))
    ):
        return False
    pairs = [
        (text, found.text)
        for number, text in zip(other.values, other.texts, strict=True)
        if isinstance(found := one.values.get(number), Finding)
    ]
    shortened = sum(is_shortened(*pair) for pair in pairs)
    return shortened > 0 and shortened + sum(short == full for short, full in pairs) >= 0.9 * len(pairs)


def _repeats(one: Candidate, other: Candidate) -> bool:
    both = [number for number in one.values if number in other.values]
    if len(both) < 0.8 * min(len(one.values), len(other.values)) or (
        one.sample.label != other.sample.label
        and one.sample.origin == other.sample.origin == "text"
        and one.sample.label
        and other.sample.label
    ):
        return False
    if one.sample.origin in ADDRESSES and other.sample.origin in ADDRESSES:
        texts = dict(zip(other.values, other.texts, strict=True))
        own = dict(zip(one.values, one.texts, strict=True))
        return sum(
            own[n] == texts[n] or own[n].startswith((f"{texts[n]}#", f"{texts[n]}?", f"{texts[n]}&")) for n in both
        ) >= 0.8 * len(both)
    if sum(one.plain[n] == other.plain[n] for n in both) >= 0.9 * len(both):
        return True
    if one.sample.origin in ("text", "datetime", *ADDRESSES) or other.sample.origin in ADDRESSES or other.length < 4:
        return False
    # A tooltip such as "Read more about TITLE".
    return sum(
        other.plain[n] in one.plain[n] or (len(one.plain[n]) > 2 and one.plain[n] in other.plain[n]) for n in both
    ) >= 0.8 * len(both)


def _is_prominent(finding: Finding) -> float:
    node = finding.node
    return 2 * (node.kind == "heading") + 1.5 * node.linked + 0.7 * (node.tag in ("b", "strong", "dt")) if node else 0


def _name_title(found: list[Candidate], records: int) -> Candidate | None:
    def merit(one: Candidate) -> float:
        name = one.column.name
        if (
            one.sample.origin not in ("text", "alt", "title")
            or one.column.many
            or one.type not in ("text", "website")
            or name == "section"
            or one.extra
        ):
            return 0
        named = (
            2
            if name in ("title", "name")
            else -2
            if (field_word(name) and name != "description") or one.sample.label
            else 0
        )
        fit = len(one.values) / records * one.variety * (1 if 8 < one.length < 150 else 0.6)
        return (_is_prominent(one.sample) + named) * fit * (1 if one.sample.origin == "text" else 0.6)

    title = max(found, key=merit, default=None)
    if not title or merit(title) < 0.4:
        return None
    title.column.name = "name" if title.column.name == "name" else "title"
    title.merit += 1
    for one in found:
        one.column.name = "subtitle" if one is not title and one.column.name == "title" else one.column.name
    return title


def _name_addresses(found: list[Candidate], title: Candidate | None) -> None:
    """The record's own link is `link`. The others are named after their text."""
    links = [one for one in found if one.column.name == "link" and one.sample.origin == "href"]
    texts = [one for one in found if one.sample.origin == "text"]

    def text_of(link: Candidate) -> Candidate | None:
        number, around = next(iter(link.values)), link.sample
        inside = (
            one
            for one in texts
            if (value := one.values.get(number))
            and around.start <= (value if isinstance(value, Finding) else value[0]).start < around.end
        )
        return max(inside, key=lambda one: one.merit, default=None)

    def merit(link: Candidate) -> float:
        text = text_of(link)
        other_field = (
            text is not None
            and text is not title
            and text.column.name in ("author", "tags", "category", "brand", "company", "comments")
        )
        return (
            0
            if other_field
            else len(link.values)
            * link.variety
            * (2 if text and text is title else 1.2 if text and text.type == "text" else 1)
        )

    main = max(links, key=merit, default=None)
    most = max((len(one.values) for one in found), default=0)
    for link in links:
        text = text_of(link)
        if link is main and merit(link) > 0.6 * most:
            link.merit += 0.5
        else:
            name = text.column.name if text else name_from_markup([link.sample]) or "other"
            link.column.name, link.merit = f"{name}_link", 0.5 * link.merit
            if text.column.many if text else _is_control(link.sample):
                link.merit = 0.1
