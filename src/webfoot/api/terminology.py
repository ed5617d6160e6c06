"""The terms of any input, and how they changed."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial, wraps
from typing import ParamSpec

from webfoot.api.corpora import corpus_of
from webfoot.api.inputs import Inputs, projects_among
from webfoot.arguments import File, several
from webfoot.errors import UsageError
from webfoot.formats.frequency_lists import frequency_list
from webfoot.lang.identify import language_code
from webfoot.project.glossary import glossary
from webfoot.selection import Day, Names, Selection, Where
from webfoot.terminology.changes import SIGNIFICANT, Change
from webfoot.terminology.listing import Listing
from webfoot.terminology.terms import Term

P = ParamSpec("P")


def iter_terms(
    inputs: Inputs,
    top: int | None = 100,
    *,
    lang: str | None = None,
    by: str = "keyness",
    against: Inputs | Mapping[str, float] | None = None,
    exclude: Iterable[str] = (),
    min_frequency: int = 1,
    min_words: int = 1,
    min_documents: int = 1,
    names: bool | None = None,
    translate: str | None = None,
    status: str | None = None,
    model: File | None = None,
    grammar: File | None = None,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> Iterator[Term]:
    """The `top` terms of the pages' main text (None for all), each with its variants and an example.

    `terms` gives a list, and `iter_terms` a stream.
    `by` is "keyness", "frequency", "c-value" or "log-likelihood". Keyness and log-likelihood compare with general
    language, or with `against`: pages, a project, or a frequency list as a file or a dictionary. `exclude` holds known
    terms, in any inflection. `min_words` counts content words and the parts of closed compounds. `names` is True for
    names alone and False for none; by default they rank below the best terms. A language without a model gives its
    recurrent word sequences, with the pattern "untagged" and a logged warning.

    `translate` gives each term its equivalent in that language, from the pages that the inputs hold in both.
    A project's rejected terms are left out; `status` lists only those "accepted", "rejected" or "open".
    """
    target = translate and language_code(translate)
    if target and lang:
        raise UsageError("`lang` declares one language for every page. To choose the terms' language, use `only_lang`.")
    listing = Listing(top, 0, by, several(exclude), min_frequency, min_words, min_documents=min_documents, names=names)
    listing = replace(listing, translate=target, status=status)
    corpus = partial(corpus_of, lang=lang, model=model, grammar=grammar, workers=workers)
    reference = None if against is None else frequency_list(against) or corpus(against, Selection())
    selection = Selection.of(site, only_lang, since, until, where).with_language(target)
    projects = projects_among(inputs)
    return glossary(corpus(inputs, selection), projects, listing, reference)


def _listed(function: Callable[P, Iterator[Term]]) -> Callable[P, list[Term]]:
    @wraps(function, assigned=("__doc__", "__module__"))
    def terms(*arguments: P.args, **keywords: P.kwargs) -> list[Term]:
        return list(function(*arguments, **keywords))

    terms.__qualname__ = "terms"
    terms.__signature__ = inspect.signature(function).replace(return_annotation=list[Term])  # type: ignore[attr-defined]
    return terms


terms = _listed(iter_terms)


def compare(
    old: Inputs,
    new: Inputs,
    top: int | None = 25,
    *,
    lang: str | None = None,
    min_score: float = SIGNIFICANT,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> list[Change]:
    """The phrases that appeared, rose, fell and vanished: the `top` of each kind whose G² reaches `min_score`."""
    from webfoot.project import snapshots

    before, after = (
        corpus_of(side, Selection.of(site, only_lang, since, until, where), lang, workers=workers)
        for side in (old, new)
    )
    return snapshots.compare(before, after, top, min_score)
