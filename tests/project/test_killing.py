"""`kill -9` in the middle of reading documents, and of aligning them. The same command then gives the whole result."""

import os
import random
import subprocess
import sys

import pytest
from sample_documents import docx, paragraph, pdf

import webfoot

processes = pytest.importorskip("processes")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

KILLED_AFTER = """
import os, sys, importlib, psutil
module, name = importlib.import_module(sys.argv.pop(1)), sys.argv.pop(1)
calls, function = [], getattr(module, name)
def fatal(*arguments):
    if len(calls) == 2:
        print(*(child.pid for child in psutil.Process().children(recursive=True)), flush=True)
        os.kill(os.getpid(), 9)
    calls.append(function(*arguments))
    return calls[-1]
setattr(module, name, fatal)
from webfoot.cli.main import main
main()
"""
THINGS = [("le pare-feu", "the firewall"), ("le noyau", "the kernel"), ("la souris", "the mouse")]
FRAMES = [
    ("Chaque matin, nous vérifions {} pendant {} minutes. ", "Every morning, we check {} for {} minutes. "),
    ("Nous avons testé {} dans la salle {}. ", "We tested {} in room {}. "),
]


def translations(project):
    return [(term.term, term.translation) for term in project.terms(only_lang="fr", translate="en")]


def kill_in(module, function, command, temporary):
    program = [sys.executable, "-c", KILLED_AFTER, module, function, *command, "--workers", "1"]
    killed = subprocess.run(program, env=os.environ | {"TMPDIR": str(temporary)}, stdout=subprocess.PIPE, check=False)
    alive = processes.still_running(map(int, killed.stdout.split()))
    assert (killed.returncode, alive, list(temporary.iterdir())) == (-9, [], [])


def test_a_killed_command_leaves_nothing_behind_and_the_next_one_finishes(tmp_path):
    (files := tmp_path / "files").mkdir()
    (temporary := tmp_path / "temporary").mkdir()
    chance = random.Random(0)
    for number in range(4):
        picks = [(chance.choice(FRAMES), chance.choice(THINGS), chance.randrange(10, 9999)) for _ in range(12)]
        french, english = ("".join(frame[side].format(thing[side], n) for frame, thing, n in picks) for side in (0, 1))
        (files / f"{number}.fr.docx").write_bytes(docx(french))
        (files / f"{number}.en.pdf").write_bytes(pdf(paragraph(60, english)))
    whole, killed = webfoot.Project(tmp_path / "whole"), webfoot.Project(tmp_path / "killed")
    whole.corpus(files)

    kill_in("webfoot.page.readers.converted", "_child", ["corpus", files, "-p", killed.path], temporary)
    killed.corpus(files)
    command = ["terms", killed.path, "--only-lang", "fr", "--translate", "en"]
    kill_in("webfoot.terminology.translation.bitext", "align", command, temporary)
    assert translations(killed) == translations(whole) and ("pare-feu", "firewall") in translations(killed)
