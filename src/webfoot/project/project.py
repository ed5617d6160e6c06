"""`Project`: every operation on a project folder. Its methods are in `methods/`, by job."""

from webfoot.arguments import File
from webfoot.project.folder import Folder
from webfoot.project.methods.building import BuildingMethods
from webfoot.project.methods.exports import ExportMethods
from webfoot.project.methods.pages import PageMethods
from webfoot.project.methods.queries import QueryMethods
from webfoot.project.methods.records import RecordMethods
from webfoot.project.methods.search import SearchMethods
from webfoot.project.methods.terms import TermMethods


class Project(BuildingMethods, PageMethods, ExportMethods, TermMethods, QueryMethods, SearchMethods, RecordMethods):
    """One snapshot of some sites or files, and all that is made from it.

    Each method first brings the stages that it needs up to date. Wherever a source is accepted, so is a project.
    The keywords `site`, `only_lang`, `since`, `until` and `where` select the documents to work on.
    """


def folder_of(project: File, workers: int = 1) -> Folder:
    """The folder behind a `Project`, with its workers and progress; or that of a path, with these `workers`."""
    return project._folder if isinstance(project, Project) else Folder(project, workers=workers)


def project_of(folder: Folder) -> Project:
    """The `Project` of a folder that is open already. They share its lock."""
    project = Project(folder.path)
    project._folder = folder
    return project
