"""From labelled pages to a `Model`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from webfoot.errors import WebfootError
from webfoot.extraction.domain import Domain
from webfoot.extraction.labels.alignment import Located, locate
from webfoot.extraction.labels.occurrences import is_declared
from webfoot.extraction.records import Example
from webfoot.extraction.values.doubts import doubts
from webfoot.extraction.values.features.index import PageIndexes
from webfoot.extraction.values.features.training_set import TrainingSet
from webfoot.extraction.values.model import Model
from webfoot.extraction.values.records.assembly import learn_grouping
from webfoot.extraction.values.records.clustering import cluster_by_template
from webfoot.extraction.values.records.template import Slot, Template
from webfoot.extraction.values.rules.examples import choose_grains, mark
from webfoot.extraction.values.rules.finder import Finder
from webfoot.extraction.values.rules.learning import learn_finders


def learn(examples: Sequence[Example], domain: Domain) -> Model:
    indexes = [PageIndexes(example.page, domain) for example in examples]
    groups = cluster_by_template([example.page for example in examples])
    located = {n: page for group in groups for n, page in zip(group, locate([examples[n] for n in group]), strict=True)}
    labelled = [group for group in groups if any(located[n].mentions for n in group)]
    if not labelled:
        raise WebfootError("No page has a labelled value. Give at least one.")
    # Every template must keep silent on the pages without records. One more, of all pages, serves unseen kinds.
    blank = [n for group in groups if group not in labelled for n in group]
    groups = [group + blank for group in labelled] + ([sorted(located)] if len(labelled) > 1 else [])
    lists = _lists(examples)
    model = Model(domain, [_template([located[n] for n in one], [indexes[n] for n in one], lists) for one in groups])
    return replace(model, doubts=doubts([located[n] for n in sorted(located)], map(model.read, indexes)))


def _lists(examples: Sequence[Example]) -> set[str]:
    """The slots of which a record has several values."""
    return {
        name
        for example in examples
        for label in example.labels
        for name, values in label.slots.items()
        if name not in example.any_of and (name in label.lists or len(values) > 1)
    }


def _template(pages: Sequence[Located], indexes: Sequence[PageIndexes], lists: set[str]) -> Template:
    names = list(dict.fromkeys(mention.slot for page in pages for mention in page.mentions))
    many = any(len(page.example.labels) > 1 for page in pages)
    grains = choose_grains(pages, many)
    finders: list[Finder] = []
    cues = None
    for grain in sorted(set().union(*grains.values())):
        training = TrainingSet([one[grain] for one in indexes])
        marks = {name: one for name, one in mark(pages, training, many).items() if grain in grains[name]}
        own, table = learn_finders(training, marks, many)
        finders, cues = finders + own, table or cues
    slots = {name: _slot(name, pages, finders, name in lists) for name in names}
    return Template(slots, learn_grouping(pages, names) if many else None, cues)


def _slot(name: str, pages: Sequence[Located], finders: list[Finder], listed: bool) -> Slot:
    optional = any(not label.slots.get(name) for page in pages for label in page.example.labels)
    spots = (spot for page in pages for mention in page.mentions if mention.slot == name for spot in mention.spots)
    origins = Counter(spot.origin for spot in spots if is_declared(spot.origin))
    declared = tuple(origin for origin, _ in origins.most_common(3))
    return Slot(tuple(one for one in finders if one.slot == name), declared, listed, optional, _overlaps(name, pages))


def _overlaps(name: str, pages: Sequence[Located]) -> frozenset[str]:
    return frozenset(
        other
        for page in pages
        for record in page.records
        for other, spots in record.items()
        if other != name and any(a.start < b.end and b.start < a.end for a in record.get(name, ()) for b in spots)
    )
