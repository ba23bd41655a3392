"""The one error that users see."""


class InputError(ValueError):
    """A file, flag or argument cannot be used. The message names the place and the cause."""
