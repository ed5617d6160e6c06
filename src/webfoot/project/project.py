"""`Project`: the project folder, with every operation on it as a method."""

from webfoot.project import (
    changes,
    concordance,
    corpus,
    crawling,
    export,
    report,
    rule_sets,
    running,
    searching,
    sql,
    statistics,
)
from webfoot.project.folder import Folder
from webfoot.project.stages import documents, pages, records
from webfoot.queries import trends, words
from webfoot.terminology import listing as terms


class Project(Folder):
    """One snapshot of some sites or files, and all that is made from it.

    Each method first brings the stages that it needs up to date. Wherever a source is accepted, so is a project.
    """

    run = running.run
    crawl = crawling.crawl
    corpus = corpus.corpus

    page = pages.page
    documents = documents.documents
    export = export.export
    stats = statistics.stats
    lexicon = statistics.lexicon

    terms = terms.terms
    occurrences = concordance.occurrences
    concordance = concordance.concordance
    frequencies = words.frequencies
    collocates = words.collocates
    compare = changes.compare
    trends = trends.trends

    index = searching.index
    search = searching.search
    search_batch = searching.search_batch
    count_hits = searching.count_hits
    refine = searching.refine

    add_rules = rule_sets.add_rules
    remove_rules = rule_sets.remove_rules
    rule_sets = rule_sets.rule_sets
    fill_rates = records.fill_rates
    export_records = records.export_records
    records = records.records

    sql = sql.sql
    report = report.report
