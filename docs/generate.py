"""Write the two reference pages from the code: `python docs/generate.py`."""

import ast
import dataclasses
import inspect
from itertools import groupby, pairwise
from pathlib import Path

from typer.main import get_command

import webfoot
from webfoot.cli.main import app

_API_INTRODUCTION = """# Python API

Generated from the docstrings by `docs/generate.py`. The [tutorials](tutorial-corpus.md) have examples.

The API mirrors the commands. It is silent: warnings go to the `webfoot` logger. It starts no processes unless you pass
`workers`; if you do, guard your script with `if __name__ == "__main__":`. Errors that you can mend are `WebfootError`,
and a file that cannot be opened or written is an `OSError`.

`inputs` is one input or an iterable of them. A `str` or `bytes` is a page's content, never a path or a URL. A `dict` is
a [JSON Lines row](sources.md). A `Path` or a `Project` is a source to read, and `webfoot.read` reads URLs too.
In `Project.run` and `Project.corpus`, which take sources only, a `str` is a path or a URL.

A project numbers its pages: that is the `doc` of results and of its [tables](sql.md). The *kept* documents are those
that `Project.corpus` has not dropped, as it does duplicates. As an input, a project means its kept documents wherever
the job is about text, and all its pages wherever it is about records.

The keywords `site`, `only_lang`, `since`, `until` and `where` [select the documents](selecting.md) to work on, as in
`project.terms(site="example.org", since=2024)`.
`lang` is no filter: it declares the language of pages, which is otherwise detected.
Only for a project among `inputs`, whose languages are settled, does it act as `only_lang`.
"""
_JOBS = {
    "Records for a spreadsheet": "scraping discovery changes relearning extraction domain",
    "A corpus": "inputs sites documents tagging",
    "Terms and queries": "terminology glossaries translation queries",
}
"""The headings of `--help`, each with the last names of the modules whose functions it lists."""
_OTHER_JOB = "Figures, exports and files"


def commands():
    """The command reference: each command's `--help`."""
    group = get_command(app)
    root = group.context_class(group, info_name="webfoot", terminal_width=110, **group.context_settings)
    parts = ["# Commands\n\nGenerated from `--help` by `docs/generate.py`.\n"]
    for job, listed in groupby(group.commands.items(), lambda named: named[1].rich_help_panel):
        parts.append(f"## {job}\n")
        for name, command in listed:
            parts.append(f"### {name}\n\n```text\n{command.get_help(root.__class__(command, root, name))}\n```\n")
    return "\n".join(parts)


def api():
    """The API reference: each public name with its parameters and docstring."""
    names = {name: getattr(webfoot, name) for name in webfoot.__all__}
    functions = {name: value for name, value in names.items() if inspect.isfunction(value)}
    parts = [_API_INTRODUCTION]
    for job in (*_JOBS, _OTHER_JOB):
        parts.append(f"## {job}\n")
        parts += [_entry(f"webfoot.{name}", value) for name, value in functions.items() if _job(value) == job]
    for name, value in names.items():
        if inspect.isclass(value) and not issubclass(value, Exception):
            parts.append(f"## {name}\n\n{_docstring(value)}\n")
            if dataclasses.is_dataclass(value):
                parts.append(_fields(value))
            elif inspect.isfunction(value.__init__) and value.__init__.__doc__:
                parts.append(_entry(name, value.__init__))
            # A result's `of` builds it from the engine's rows.
            own = [key for base in value.__mro__ if base.__module__.startswith("webfoot") for key in vars(base)]
            methods = {key: getattr(value, key) for key in own if not key.startswith("_") and key != "of"}
            parts += [_entry(f"{name}.{key}", one) for key, one in methods.items() if callable(one) and one.__doc__]
    return "\n".join(parts)


def _job(function):
    return next(
        (job for job, modules in _JOBS.items() if function.__module__.split(".")[-1] in modules.split()), _OTHER_JOB
    )


def _fields(record):
    """A dataclass's public fields and properties, with their types and docstrings, which only its source holds."""
    found = []
    for node, following in pairwise([*ast.parse(inspect.getsource(record)).body[0].body, None]):
        if isinstance(node, ast.AnnAssign):
            found.append((node.target.id, node.annotation, isinstance(following, ast.Expr) and following.value.value))
        elif isinstance(node, ast.FunctionDef) and isinstance(vars(record)[node.name], property):
            found.append((node.name, node.returns, ast.get_docstring(node)))
    return "".join(
        " ".join(f"- `{name}: {ast.unparse(kind)}`{f'. {text}' if text else ''}".split()) + "\n"
        for name, kind, text in found
        if not name.startswith("_")
    )


def _entry(name, function):
    parameters = list(inspect.signature(function).parameters.values())
    if not name.startswith("webfoot.") and inspect.isfunction(function) and parameters[0].name == "self":
        del parameters[0]
    signature = inspect.Signature([one.replace(annotation=one.empty) for one in parameters])
    return f"### {name}\n\n```python\n{name.removeprefix('webfoot.')}{signature}\n```\n\n{_docstring(function)}\n"


def _docstring(value):
    """As Markdown: doctests and lists of arguments are set as code."""
    paragraphs = (inspect.getdoc(value) or "").split("\n\n")
    return "\n\n".join(f"```text\n{one}\n```" if one.startswith((">>>", "Args:")) else one for one in paragraphs)


PAGES = {"commands.md": commands, "api.md": api}

if __name__ == "__main__":
    for page, content in PAGES.items():
        Path(__file__).with_name(page).write_text(content(), encoding="utf-8")
