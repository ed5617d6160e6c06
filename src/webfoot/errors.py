"""The errors that users can mend. Each message names the place, the cause and, where there is one, the mend."""


class WebfootError(Exception):
    """Bad input, or a job that cannot be done. The command prints the message and exits with status 1."""


class UsageError(WebfootError, ValueError):
    """An argument or option that makes no sense. The command exits with status 2."""


class UnreadableError(WebfootError):
    """One page or file cannot be read, such as a scanned or locked PDF. A job on many pages names it and goes on."""

    def __init__(self, cause: str, name: str = "The page") -> None:
        super().__init__(cause, name)
        self.cause, self.name = cause, name

    def __str__(self) -> str:
        return f"{self.name} cannot be read: {self.cause.rstrip('.')}."
