"""The `terms` and `phrases` tables: views of the files that `terminology` keeps in a project."""

from webfoot.database import parquet
from webfoot.project.folder import Folder
from webfoot.project.stored import StoredCorpus
from webfoot.terminology.counts import counted
from webfoot.terminology.listing import files


def view(project: Folder) -> str:
    """A row for each term. `words` counts its content words, and `score` is its keyness.

    `counterpart` is the full form of an acronym, or the acronym of a full form.
    """
    return f"""
        SELECT printf('%016x', term_id) AS term_id, term, lemma, lang, pattern, words,
               list_prepend(term, other_forms) AS variants, frequency, documents,
               keyness AS score, c_value, log_likelihood, gender, name, counterpart, reference
        FROM {_stored(project)}
    """


def phrases_view(project: Folder) -> str:
    """A row for each term and document that holds it, with its `frequency` there."""
    return f"""
        SELECT unnest(docs) AS doc, printf('%016x', term_id) AS term_id, term, lemma, lang, words,
               unnest(counts) AS frequency, keyness AS score
        FROM {_stored(project)}
    """


def _stored(project: Folder) -> str:
    with counted(StoredCorpus(project)) as own:
        return parquet(files(own))
