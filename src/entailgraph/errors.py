"""The errors that a user can put right. Front ends print them without a traceback."""


class EntailgraphError(Exception):
    """Base class. The message states the bad value and the next step."""


class InputError(EntailgraphError):
    """A file, column, option or text cannot be used."""


class ModelError(EntailgraphError):
    """A model or engine cannot be found, downloaded or loaded."""


class ProjectError(EntailgraphError):
    """A project file cannot be read or written."""
