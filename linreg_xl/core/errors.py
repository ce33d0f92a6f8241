"""Why a regression cannot be computed. Each message is written for the person who gave the data."""


class RegressionError(ValueError):
    """The data or the options do not allow a result. The message says why, in plain words."""


class Unreadable(RegressionError):
    """An input is of the wrong kind, or reads two ways."""


class SizeMismatch(RegressionError):
    """Inputs that belong side by side differ in size."""


class Undefined(RegressionError):
    """The data are readable, but too few or too alike to define the result."""


class OutOfRange(RegressionError):
    """A value is outside what is allowed, or a limit is passed."""
