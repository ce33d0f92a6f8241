"""Small inputs of the kinds that users report, with answers from R 4.2 or worked exactly."""

import json
from pathlib import Path
from typing import NamedTuple

import pytest

from linreg_xl import CellError


class Case(NamedTuple):
    name: str
    function: str
    args: list
    expect: object


def _decode(entry):
    return CellError(entry["error"]) if "error" in entry else Case(**entry)


CASES = json.loads(Path(__file__).with_name("cases.json").read_text(), object_hook=_decode, parse_int=float)


def assert_matches(result, expect):
    """Numbers hold to 9 digits, and "*" matches any cell."""
    if isinstance(expect, list):
        assert isinstance(result, list | tuple) and len(result) == len(expect), result
        for got, wanted in zip(result, expect, strict=True):
            assert_matches(got, wanted)
    elif isinstance(expect, float | int):
        assert result == pytest.approx(expect, rel=1e-9, abs=0)
    elif expect != "*":
        assert result == expect
