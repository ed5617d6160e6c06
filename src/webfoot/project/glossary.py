"""A project's glossary: its terms, under the user's decisions in `terms.json`."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

import msgspec

from webfoot.errors import UsageError, WebfootError
from webfoot.files import read_text, replacing
from webfoot.formats.frequency_lists import FrequencyList
from webfoot.lang.corpus import Corpus
from webfoot.project.folder import Folder
from webfoot.project.stored import StoredCorpus
from webfoot.terminology.decisions import Decided, Decision
from webfoot.terminology.listing import Listing, list_terms, one_term, terms_spelled
from webfoot.terminology.terms import Term

_LONGEST = 500


def glossary(
    corpus: Corpus, projects: Sequence[Folder], listing: Listing, against: Corpus | FrequencyList | None
) -> Iterator[Term]:
    """The terms of a corpus, under the decisions of the `projects` that are part of it."""
    if listing.status and not projects:
        raise UsageError("Only the terms of a project have a status, and no project is among the sources.")
    decided = [one for project in projects for one in decisions(project)]
    return list_terms(corpus, replace(listing, decisions=decided), against)


def decisions(project: Folder) -> list[Decision]:
    try:
        rows = json.loads(read_text(project.decisions)) if project.decisions.exists() else []
        found = msgspec.convert(rows, list[Decision])
        return [one for one in found if int(one.term_id, 16) < 1 << 64]
    except (ValueError, msgspec.ValidationError, UsageError) as error:
        raise WebfootError(f"{project.decisions} is not as Webfoot saves it ({error}). Undo the edit.") from None


def named_term(project: Folder, name: str) -> Term:
    """The term that has this id, this form, or this wording of the user's."""
    project.require()
    corpus, name = StoredCorpus(project), " ".join(name.split())
    if re.fullmatch("[0-9a-f]{16}", name):
        return one_term(corpus, name)
    reworded = [one_term(corpus, one.term_id) for one in decisions(project) if one.term == name]
    found = reworded or (terms_spelled(corpus, name) if name else [])
    found = [term for term in found if term.term == name] or found
    if not found:
        raise UsageError(f'The project has no term "{name[:80]}". `terms` with `containing` finds those like it.')
    if len(found) > 1:
        listed = ", ".join(f"{term.term_id} ({term.term}, {term.lang})" for term in found)
        raise UsageError(f'"{name}" is a form of several terms. Give the id of one: {listed}.')
    return found[0]


def decide(project: Folder, term: Term, status: str | None, wording: str | None, translation: str | None) -> None:
    """Change what is given of the decision on a term, as `Project.decide` describes."""
    if translation is not None and not term.translation_lang:
        raise UsageError(
            "To give a term a translation, take it from `terms` with `translate`, which names the language."
        )
    if max(len(wording or ""), len(translation or "")) > _LONGEST:
        raise UsageError(f"A term has at most {_LONGEST} characters.")
    project.require()
    with project.lock():
        held = decisions(project)
        old = Decided(held).find(term) or Decision(term.term_id, term.lang, term.variants)
        new = replace(
            old, status=status or old.status, term=old.term if wording is None else " ".join(wording.split()) or None
        )
        if translation is not None:
            new = replace(
                new, translations={**old.translations, str(term.translation_lang): " ".join(translation.split())}
            )
        rows = [asdict(one) for one in (*(one for one in held if one is not old), new)]
        with replacing(project.decisions) as partial:
            partial.write_bytes(json.dumps(rows, ensure_ascii=False, indent=1).encode(errors="replace"))
