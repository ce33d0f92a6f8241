"""Calc keeps an error value as a NaN that carries its code, and accepts one back in that form."""

import struct

_QUIET_NAN = 0x7FF8_0000_0000_0000
_CODES = {
    "#N/A": 32767,
    "#NUM!": 503,
    "#VALUE!": 519,
    "#NULL!": 521,
    "#REF!": 524,
    "#NAME?": 525,
    "#DIV/0!": 532,
}
_TEXTS = {code: text for text, code in _CODES.items()}


def from_code(code: int) -> float:
    return float(struct.unpack("<d", struct.pack("<Q", _QUIET_NAN | code))[0])


def from_text(text: str) -> float:
    return from_code(_CODES.get(text, _CODES["#VALUE!"]))


def to_text(error: float) -> str:
    """Excel's spelling. Calc's own errors, such as Err:502, have none and count as #VALUE!."""
    code = struct.unpack("<Q", struct.pack("<d", error))[0] & 0xFFFF
    return _TEXTS.get(code, "#VALUE!")
