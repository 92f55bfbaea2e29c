"""Errors that are meant for the user: each says what went wrong, where, and how to fix it."""


class AtlasError(Exception):
    """The base of every error that Patent Atlas raises on purpose."""


class InputError(AtlasError):
    """A file, setting or argument can't be used as it is."""


class DownloadError(AtlasError):
    """Java, Neo4j or a model could not be fetched."""


class ServerError(AtlasError):
    """Neo4j can't be started, reached or used."""


class QueryError(AtlasError):
    """A Cypher query is wrong, refused or past a limit."""


class BusyError(AtlasError):
    """Another command is writing to the atlas."""


class CannotRun(AtlasError):
    """The atlas lacks what a job needs. The message is one line, and the other jobs carry on."""
