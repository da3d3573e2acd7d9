"""Failures that are the caller's to mend."""


class RequestError(Exception):
    """A request that cannot be answered. The message names the bad value and a next step."""


class NotFoundError(RequestError):
    """A project, object, module or method that does not exist."""
