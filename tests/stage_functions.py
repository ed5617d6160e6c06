"""Stage functions for tests, in a module that worker processes can import."""

import logging
import os
import shutil
from contextlib import suppress

from webfoot.project.faults import reached


def copy(out, source):
    logging.getLogger("webfoot.test").warning("copied by %s", os.getpid())
    shutil.copy(source, out)


def copy_after_dying_once(out, source, marker):
    with suppress(FileExistsError):
        os.close(os.open(marker, os.O_CREAT | os.O_EXCL))
        os._exit(1)
    copy(out, source)


def die_on_a_page(out, source):
    reached("poison.html")
    os._exit(1)


def raise_on_a_page(out, source):
    reached("odd.html")
    raise IndexError("list index out of range")
