"""From labelled pages to a `Model`."""

from collections.abc import Sequence
from dataclasses import replace

from webfoot.errors import WebfootError
from webfoot.extraction.domain import Domain
from webfoot.extraction.labels.alignment import locate
from webfoot.extraction.labels.lookup import Located
from webfoot.extraction.records import Example
from webfoot.extraction.values.doubts import doubts
from webfoot.extraction.values.features.index import PageIndexes
from webfoot.extraction.values.features.layers import ELEMENTS
from webfoot.extraction.values.features.training_set import TrainingSet
from webfoot.extraction.values.model import Model
from webfoot.extraction.values.records.anchors import learn_cents, learn_columns, learn_labels, learn_struck, learn_unit
from webfoot.extraction.values.records.assembly import learn_grouping
from webfoot.extraction.values.records.clustering import cluster_by_template
from webfoot.extraction.values.records.container_learning import learn_structure
from webfoot.extraction.values.records.landmarks import learn_landmarks
from webfoot.extraction.values.records.slots import Slot
from webfoot.extraction.values.records.structure import Structure
from webfoot.extraction.values.records.template import Template
from webfoot.extraction.values.redaction import redacted
from webfoot.extraction.values.rules.examples import choose_grains, mark
from webfoot.extraction.values.rules.finder import Finder
from webfoot.extraction.values.rules.json_learning import learn_echo, learn_selectors, said
from webfoot.extraction.values.rules.learning import learn_finders
from webfoot.extraction.values.rules.node_learning import learn_node_finders
from webfoot.extraction.values.settings import SETTINGS
from webfoot.extraction.wording import Wording


def learn(examples: Sequence[Example], domain: Domain) -> Model:
    indexes = [PageIndexes(example.page, domain) for example in examples]
    groups = cluster_by_template([example.page for example in examples])
    located = {n: page for group in groups for n, page in zip(group, locate([examples[n] for n in group]), strict=True)}
    labelled = [group for group in groups if any(located[n].mentions for n in group)]
    if not labelled:
        raise WebfootError("No page has a labelled value. Give at least one.")
    # Every template must keep silent on the pages without records. One more, of all pages, serves unseen kinds.
    blank = [n for group in groups if group not in labelled for n in group]
    lists = _lists(examples)
    kinds = [(group + blank, False) for group in labelled] + [(sorted(located), True)] * (len(labelled) > 1)
    templates = [_template([located[n] for n in one], [indexes[n] for n in one], lists, mixed) for one, mixed in kinds]
    model = Model(domain, templates)
    return replace(model, doubts=doubts([located[n] for n in sorted(located)], map(model.read, indexes)))


def _lists(examples: Sequence[Example]) -> frozenset[str]:
    """The slots of which a record has several values."""
    return frozenset(
        name
        for example in examples
        for label in example.labels
        for name, values in label.slots.items()
        if name not in example.any_of and (name in label.lists or len(values) > 1)
    )


def _template(pages: Sequence[Located], indexes: Sequence[PageIndexes], lists: frozenset[str], mixed: bool) -> Template:
    """Pages of `mixed` templates have no markup in common to go by, so their rules rest on their wording."""
    names = list(dict.fromkeys(mention.slot for page in pages for mention in page.mentions))
    many = any(len(page.example.labels) > 1 for page in pages)
    node_finders = learn_node_finders(pages, indexes, many, elements=not mixed)
    whole = {finder.slot for finder in node_finders if finder.grain == ELEMENTS}
    grains = {name: own for name, own in choose_grains(pages, many).items() if name not in whole}
    finders: list[Finder] = []
    crf = None
    for grain in sorted(set().union(*grains.values())):
        training = TrainingSet([one[grain] for one in indexes])
        marks = {name: one for name, one in mark(pages, training, many).items() if grain in grains.get(name, ())}
        own, table = learn_finders(training, marks, many)
        finders, crf = finders + own, table or crf
    selectors, objects = learn_selectors(pages, indexes, lists, many)
    grouping = (learn_structure(pages, objects) or learn_grouping(pages, names)) if many else None
    in_rows = isinstance(grouping, Structure) and grouping.containers and grouping.containers.css.endswith("tr")
    known = [] if many else said(pages)
    units = {name: learn_unit(name, pages) if name in whole else "" for name in names}
    slots = {
        name: Slot(
            tuple(one for one in finders if one.slot == name),
            tuple(one for one in node_finders if one.slot == name),
            selectors.get(name) or (() if many else learn_echo(name, pages, known)),
            listed=name in lists,
            optional=any(not label.slots.get(name) for page in pages for label in page.example.labels),
            overlaps=_overlaps(name, pages),
            labels=learn_labels(name, pages, name in lists),
            columns=learn_columns(name, pages) if in_rows else frozenset(),
            struck=learn_struck(name, pages),
            cents=learn_cents(name, pages),
            unit=units[name] if sum(map(bool, units.values())) > 1 else "",
        )
        for name in names
    }
    # Running text is read alike on every site.
    is_prose = 2 * sum(finder.start.trust > SETTINGS.prose_part for finder in finders) > len(names)
    template = Template(slots, grouping, crf, None if is_prose or mixed else learn_landmarks(pages))
    template = _without_unlabelled_lists(template, indexes)
    return redacted(template, Wording([page.example for page in pages if page.mentions]))


def _without_unlabelled_lists(template: Template, pages: Sequence[PageIndexes]) -> Template:
    """Further lists are not sought if a labelled page has one: it was left out on purpose."""
    structure = template.grouping
    if not (isinstance(structure, Structure) and structure.containers and structure.containers.also):
        return template
    narrow = replace(template, grouping=replace(structure, containers=replace(structure.containers, also="")))
    for page in pages:
        candidates = template.candidates(page)
        if len(template.records(candidates, page.page)) > len(narrow.records(candidates, page.page)):
            return narrow
    return template


def _overlaps(name: str, pages: Sequence[Located]) -> frozenset[str]:
    return frozenset(
        other
        for page in pages
        for record in page.records
        for other, spots in record.items()
        if other != name and any(a.start < b.end and b.start < a.end for a in record.get(name, ()) for b in spots)
    )
