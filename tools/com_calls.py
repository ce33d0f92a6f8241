# mypy: disable-error-code="attr-defined"
"""Late-bound COM calls with the very VARIANTs that VBA passes. For Windows only.

pywin32 cannot do this: it turns every error value into "argument omitted".
"""

import ctypes
from ctypes import byref, c_int32, c_size_t, c_void_p
from typing import Any

import pythoncom

_INVOKE_SLOT = 6
_ole = ctypes.WinDLL("oleaut32")
_ole.SysAllocString.restype = _ole.SafeArrayCreate.restype = c_void_p


class _Value(ctypes.Union):
    _fields_ = (
        ("double", ctypes.c_double),
        ("long", c_int32),
        ("short", ctypes.c_short),
        ("address", c_void_p),
    )


class Variant(ctypes.Structure):
    _fields_ = (("kind", ctypes.c_ushort), ("value", _Value), ("unused", c_void_p))


class CallFailed(Exception):
    """Its arguments are what VBA would have in Err.Number and Err.Description."""


def variant(value: Any) -> Variant:
    """A list is a 1-D array, {"rows": ...} a 2-D one, and {"error": HRESULT} an error value."""
    if isinstance(value, list):
        return _array([len(value)], value)
    if isinstance(value, dict) and "rows" in value:
        rows = value["rows"]
        return _array(
            [len(rows), len(rows[0])], [cell for column in zip(*rows, strict=True) for cell in column]
        )
    if isinstance(value, dict):
        return Variant(pythoncom.VT_ERROR, _Value(long=value["error"]))
    if isinstance(value, str):
        # In VBA, a String that was never set is a null pointer.
        return Variant(pythoncom.VT_BSTR, _Value(address=_ole.SysAllocString(value) if value else None))
    if isinstance(value, bool):
        return Variant(pythoncom.VT_BOOL, _Value(short=-value))
    if isinstance(value, int):
        return Variant(pythoncom.VT_I4, _Value(long=value))
    return Variant() if value is None else Variant(pythoncom.VT_R8, _Value(double=value))


def _array(shape: list[int], items: list[Any]) -> Variant:
    bounds = (c_int32 * (2 * len(shape)))(*(number for length in shape for number in (length, 1)))
    array = _ole.SafeArrayCreate(pythoncom.VT_VARIANT, len(shape), bounds)
    if items:
        _items_of(array, len(items))[:] = [variant(item) for item in items]
    return Variant(pythoncom.VT_ARRAY | pythoncom.VT_VARIANT, _Value(address=array))


def _items_of(array: int, count: int) -> Any:
    data = c_void_p()
    _ole.SafeArrayAccessData(c_void_p(array), byref(data))
    _ole.SafeArrayUnaccessData(c_void_p(array))
    return (Variant * count).from_address(data.value or 0)


def _plain(result: Variant) -> Any:
    """Only the kinds that the add-in's VBA expects. Any other is a KeyError."""
    if result.kind == pythoncom.VT_ARRAY | pythoncom.VT_VARIANT:
        array = c_void_p(result.value.address)
        shape = []
        for dimension in range(1, _ole.SafeArrayGetDim(array) + 1):
            low, high = c_int32(), c_int32()
            _ole.SafeArrayGetLBound(array, dimension, byref(low))
            _ole.SafeArrayGetUBound(array, dimension, byref(high))
            if low.value:
                raise ValueError("The VBA counts a reply's items from 0.")
            shape.append(high.value + 1)
        if len(shape) == 1:
            return [_plain(item) for item in _items_of(result.value.address, shape[0])]
        height, width = shape
        items = [_plain(item) for item in _items_of(result.value.address, height * width)]
        return [items[row::height] for row in range(height)]
    if result.kind == pythoncom.VT_BSTR:
        return ctypes.wstring_at(result.value.address) if result.value.address else ""
    return {
        pythoncom.VT_EMPTY: None,
        pythoncom.VT_BOOL: bool(result.value.short),
        pythoncom.VT_I4: result.value.long,
        pythoncom.VT_R8: result.value.double,
    }[result.kind]


def invoke(server: Any, method: str, *arguments: Variant) -> Any:
    """Call a method of a pywin32 IDispatch."""
    # pywin32 shows the interface's address nowhere else.
    this = c_void_p(int(repr(server).rpartition("obj at ")[2].rstrip(">"), 16))
    slot = ctypes.cast(this, ctypes.POINTER(ctypes.POINTER(c_void_p)))[0][_INVOKE_SLOT]
    passed = (Variant * len(arguments))(*reversed(arguments))
    parameters = (c_size_t * 3)(ctypes.addressof(passed), 0, len(arguments))
    result, details, no_interface = Variant(), (c_size_t * 8)(), (c_size_t * 2)()
    call = ctypes.WINFUNCTYPE(c_int32, c_void_p, c_int32, c_void_p, c_int32, c_int32, *[c_void_p] * 4)(slot)
    member = server.GetIDsOfNames(method)
    status = call(
        this, member, no_interface, 0, pythoncom.DISPATCH_METHOD, parameters, byref(result), details, None
    )
    if status:
        # In an EXCEPINFO, the description is the third word and the code the last.
        raise CallFailed(
            c_int32(details[7]).value or status, ctypes.wstring_at(details[2]) if details[2] else ""
        )
    answer = _plain(result)
    _ole.VariantClear(byref(result))
    return answer


def in_server(server: Any, expression: str) -> str:
    """Evaluate a Python expression inside an xlwings server."""
    value = server.Invoke(server.GetIDsOfNames("Eval"), 0, pythoncom.DISPATCH_METHOD, True, expression)
    return str(server.Invoke(server.GetIDsOfNames("Str"), 0, pythoncom.DISPATCH_METHOD, True, value))
