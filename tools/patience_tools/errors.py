"""The one exception that the command line turns into a message."""


class UserError(Exception):
    """Something that the user can put right. Its text says what and how."""
