"""The errors that users can mend. Each message names the place, the cause and, where there is one, the mend."""


class WebfootError(Exception):
    """Bad input, or a job that cannot be done. The command prints the message and exits with status 1."""


class UsageError(WebfootError, ValueError):
    """An argument or option that makes no sense. The command exits with status 2."""
