"""A project's glossary: its terms, under the user's decisions in `terms.json`."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace

from webfoot.errors import UsageError, WebfootError
from webfoot.files import read_text, replacing
from webfoot.lang.corpus import Corpus
from webfoot.project.folder import Folder
from webfoot.project.stored import StoredCorpus
from webfoot.terminology.decisions import Decided, Decision
from webfoot.terminology.listing import Listing, list_terms
from webfoot.terminology.references import FrequencyList
from webfoot.terminology.terms import Term

_LONGEST = 500


def glossary(corpus: Corpus, listing: Listing, against: Corpus | FrequencyList | None) -> Iterator[Term]:
    """The terms of any corpus. Those of a project follow its decisions."""
    decided = decisions(corpus.project) if isinstance(corpus, StoredCorpus) else []
    return list_terms(corpus, replace(listing, decisions=decided), against)


def decisions(project: Folder) -> list[Decision]:
    try:
        rows = json.loads(read_text(project.decisions)) if project.decisions.exists() else []
        found = [Decision(**row) for row in rows]
        return [one for one in found if int(one.term_id, 16) < 1 << 64]
    except (ValueError, TypeError) as error:
        raise WebfootError(f"{project.decisions} is not as Webfoot saves it ({error}). Undo the edit.") from None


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
