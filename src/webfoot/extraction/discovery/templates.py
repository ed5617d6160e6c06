"""Tell pages of different templates apart, and list the tables of them all."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from webfoot.extraction.discovery import objects
from webfoot.extraction.discovery.contents import Contents, is_contents
from webfoot.extraction.discovery.layouts import Finder, PageKind
from webfoot.extraction.discovery.lists import Repeat
from webfoot.extraction.discovery.objects import ObjectFinder
from webfoot.extraction.discovery.outline import EMPHASIS, Outline
from webfoot.extraction.discovery.releases import Releases, is_changelog
from webfoot.extraction.discovery.survey import Survey
from webfoot.extraction.discovery.tables import Headed
from webfoot.extraction.page_groups import COMPARED, group_alike
from webfoot.extraction.zones import Zone
from webfoot.page.data import JSON, leaves

_SAME = 0.65
"""Pages that resemble each other so much have one template."""
_AKIN = 0.4
"""These have one too, if they also have the same kind of records."""
_SURE = 2.0


def marks(outline: Outline) -> frozenset[str]:
    """What the page's own content is made of: the styles of its elements, or the keys of its JSON."""
    page = outline.page
    if page.json is not None:
        return frozenset(".".join(leaf.keys[:2]) for _, leaf in zip(range(200), leaves(JSON, page.json), strict=False))
    styles = outline.styles
    return frozenset(
        f"{styles[node.parent.number]}>{style}"
        for node, style, zone in zip(page.nodes, styles, outline.zones, strict=True)
        if node.parent and node.depth > 2 and zone == Zone.MAIN and node.end > node.start and node.tag not in EMPHASIS
    )


def resemblance(own: Set[str], usual: Set[str]) -> float:
    """The mean of the shared marks' part of all and of the smaller set: a page may have optional sections."""
    shared = len(own & usual)
    return (shared / len(own | usual) + shared / min(len(own), len(usual))) / 2 if shared else float(own == usual)


@dataclass(eq=False)
class PageGroup:
    """The pages of one template."""

    survey: Survey
    marks: list[frozenset[str]]

    def resemblance(self, own: frozenset[str]) -> float:
        return max(resemblance(own, other) for other in self.marks)


def is_of_first(outline: Outline, groups: Sequence[list[frozenset[str]]], finder: Finder) -> bool:
    """Whether another page is of the first group's template, given the marks of each group and that one's finder."""
    own = marks(outline)
    alike = [max(resemblance(own, other) for other in group) for group in groups]
    return alike[0] == max(alike) and (alike[0] >= _AKIN or _has_list(outline, finder))


def group_by_template(outlines: Sequence[Outline]) -> list[PageGroup]:
    """The largest group first. Pages that are nearly the same go together, then groups with the same records."""
    all_marks = list(map(marks, outlines))
    groups: dict[PageGroup, list[Outline]] = {}
    for numbers in group_alike(all_marks, resemblance, _SAME):
        pages, own_marks = [outlines[n] for n in numbers], [all_marks[n] for n in numbers[:COMPARED]]
        group = PageGroup(Survey(pages), own_marks)
        home = next((other for other in groups if _belongs(group, other)), group)
        groups.setdefault(home, []).extend(pages)
        home.marks = list(dict.fromkeys([*home.marks, *own_marks]))
    for group, pages in groups.items():
        if len(pages) > len(group.survey.outlines):
            group.survey = Survey(sorted(pages, key=outlines.index))
    return sorted(groups, key=lambda group: (-len(group.survey.outlines), -min(group.survey.odds, _SURE)))


def _belongs(group: PageGroup, larger: PageGroup) -> bool:
    akin, outline = larger.resemblance(group.marks[0]) >= _AKIN, group.survey.outlines[0]
    if larger.survey.kind == "detail":
        subjects = [objects.main_item(one.page) for one in (outline, larger.survey.outlines[0])]
        types = {objects.schema_type(subject[1]) if subject else number for number, subject in enumerate(subjects)}
        return (akin and group.survey.odds < _SURE) or (
            len(types) == 1 and larger.resemblance(group.marks[0]) > _AKIN / 4
        )
    is_list = group.survey.kind == "list"
    return (akin or is_list) and all(_has_list(outline, finder, akin and is_list) for finder in larger.survey.lists[:1])


def _has_list(outline: Outline, finder: Finder, anywhere: bool = False) -> bool:
    """Unless `anywhere`, it must be in the same place: an item's page may show related items in the listing's style."""
    if isinstance(finder, Repeat) and not anywhere:
        return bool(finder.members(outline, outline.groups.get(finder.path, [])))
    if isinstance(finder, Repeat | Headed):
        return bool(finder.regions(outline))
    if isinstance(finder, Releases):
        return is_changelog(outline)
    if isinstance(finder, Contents):
        return is_contents(outline)
    return isinstance(finder, ObjectFinder) and bool(finder.rows(outline.page))


def all_tables(groups: Sequence[PageGroup], kind: PageKind | None) -> list[tuple[PageGroup, Finder]]:
    """Each template's main table, and then their others. A template whose pages are of the `kind` comes first."""
    groups = sorted(groups, key=lambda group: kind not in (None, group.survey.kind))
    tables = [(rank > 0, group, finder) for group in groups for rank, finder in enumerate(group.survey.finders(kind))]
    return [(group, finder) for _, group, finder in sorted(tables, key=lambda table: table[0])]
