"""Helpers that tests of several layers share."""

import os
from pathlib import Path

import pytest


def need(present, reason):
    """Skip on a user's machine when something is missing. In CI nothing may be."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def reference_data(*parts):
    """A path in the folder that holds nist/ and data/."""
    folder = os.environ.get("LINREG_XL_REFERENCE_DATA")
    need(folder, "set LINREG_XL_REFERENCE_DATA to the folder that holds nist/ and data/")
    return Path(folder, *parts)


def column(*values):
    return [[value] for value in values]
