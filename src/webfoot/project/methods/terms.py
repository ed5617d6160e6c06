"""The methods of `Project` on terminology."""

from __future__ import annotations

from typing import TYPE_CHECKING

from webfoot.arguments import File, check_counts, several
from webfoot.lang.identify import language_code
from webfoot.project.folder import Folder
from webfoot.project.methods.base import BaseProject
from webfoot.selection import Day, Names, Selection, Where

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from webfoot.lang.corpus import Corpus
    from webfoot.queries.concordance import Line
    from webfoot.terminology.changes import Change
    from webfoot.terminology.terms import Term


class TermMethods(BaseProject):
    def terms(
        self,
        top: int | None = 100,
        *,
        offset: int = 0,
        by: str = "keyness",
        against: File | Mapping[str, float] | None = None,
        exclude: Iterable[str] = (),
        min_frequency: int = 1,
        min_words: int = 1,
        min_documents: int = 1,
        names: bool | None = None,
        translate: str | None = None,
        status: str | None = None,
        containing: str = "",
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> list[Term]:
        """The `top` terms (None for all) after the first `offset`, each with its variants and an example.

        `against` is a reference project, or a frequency list as a file or a dictionary. `containing` is text that a
        variant must hold, whatever its accents. The other options are those of `webfoot.terms`.
        """
        from webfoot.project.glossary import glossary
        from webfoot.project.stored import StoredCorpus
        from webfoot.terminology.listing import Listing

        target = translate and language_code(translate)
        listing = Listing(
            top=top,
            offset=offset,
            by=by,
            exclude=several(exclude),
            min_frequency=min_frequency,
            min_words=min_words,
            containing=containing,
            min_documents=min_documents,
            names=names,
            translate=target,
            status=status,
        )
        given = None if against is None else self._reference(against)
        reference = StoredCorpus(given) if isinstance(given, Folder) else given
        selection = Selection.of(site, only_lang, since, until, where).with_language(target)
        return list(glossary(self._corpus(selection), [self._folder], listing, reference))

    def term(self, term_id: str) -> Term:
        """One term, by its id, as the texts give it: without your decision on it."""
        from webfoot.terminology.listing import one_term

        return one_term(self._corpus(), term_id)

    def decide(
        self, term: Term | str, status: str | None = None, *, wording: str | None = None, translation: str | None = None
    ) -> None:
        """Accept, reject or reword a term. The decision outlasts new sources, and shapes every later list and export.

        `term` is one of `terms`, or its id, or any of its forms. `status` is "accepted", "rejected" or "open".
        `wording` replaces the headword, and "" restores it. `translation` corrects that of a term from
        `terms(translate=...)`, and "" clears it. An argument that is None changes nothing.
        """
        from webfoot.project.glossary import decide, named_term

        named = named_term(self._folder, term) if isinstance(term, str) else term
        decide(self._folder, named, status, wording, translation)

    def occurrences(
        self, term_id: str | Term, top: int | None = None, *, offset: int = 0, width: int = 60
    ) -> list[Line]:
        """The concordance of one of `terms`, or of its id: exactly the occurrences that its frequency counts."""
        from webfoot.queries.concordance import Line
        from webfoot.terminology.occurrences import occurrences

        check_counts(top=top, offset=offset, width=width)
        key = term_id if isinstance(term_id, str) else term_id.term_id
        found = occurrences(self._corpus(), key, slice(offset, None if top is None else offset + top))
        return [Line.of(*one, width) for one in found]

    def compare(
        self,
        new: File,
        top: int | None = 25,
        *,
        min_score: float = 3.84,
        site: Names = None,
        only_lang: Names = None,
        since: Day = None,
        until: Day = None,
        where: Where = None,
    ) -> list[Change]:
        """The phrases that appeared, rose, fell and vanished from this project to the one in the folder `new`.

        Gives the `top` of each kind (None for all) whose G² reaches `min_score`. The selection applies to both.
        """
        from webfoot.project.snapshots import compare
        from webfoot.project.stored import StoredCorpus

        selection = Selection.of(site, only_lang, since, until, where)
        return compare(self._corpus(selection), StoredCorpus(self._folder.beside(new), selection), top, min_score)

    def _corpus(self, selection: Selection | None = None) -> Corpus:
        from webfoot.project.stored import StoredCorpus

        return StoredCorpus(self._folder, selection)
