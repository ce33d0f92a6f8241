"""The VBA that derives from the function records: a wrapper for each function, and their help."""

import re

from linreg_xl.functions import FUNCTIONS, Function

_NOTICE = "' Generated from the function records by `python -m tools.build`. Do not edit."


def modules() -> dict[str, str]:
    functions = list(FUNCTIONS.values())
    return {
        "Wrappers": _module("Wrappers", [], [_wrapper(function) for function in functions]),
        "Catalog": _module("Catalog", ["Option Private Module"], [_catalog(functions)]),
    }


def _module(name: str, options: list[str], procedures: list[str]) -> str:
    head = "\n".join([f'Attribute VB_Name = "{name}"', _NOTICE, "Option Explicit", *options])
    return "\n\n".join([head, *procedures]) + "\n"


def _wrapper(function: Function) -> str:
    parameters = ", ".join(
        f"{'Optional ' * argument.optional}ByVal {argument.name} As Variant"
        for argument in function.arguments
    )
    names = ", ".join(argument.name for argument in function.arguments)
    return (
        f"Public Function {function.name}({parameters}) As Variant\n"
        f'    {function.name} = AnswerFormula("{function.name}", Array({names}))\n'
        "End Function"
    )


def _catalog(functions: list[Function]) -> str:
    return "\n".join(
        [
            "' Each entry: the name, its help, the arguments as one text, and each argument's help.",
            "Public Function FunctionCatalog() As Collection",
            "    Dim entries As New Collection",
            *map(_entry, functions),
            "    Set FunctionCatalog = entries",
            "End Function",
        ]
    )


def _entry(function: Function) -> str:
    names = ", ".join(f"[{each.name}]" if each.optional else each.name for each in function.arguments)
    helps = ",".join(f" _\n            {_literal(each.help)}" for each in function.arguments)
    return (
        f'    entries.Add Array("{function.name}", {_literal(function.help)}, _\n'
        f'        "{names}", Array({helps}))'
    )


def _literal(text: str) -> str:
    """A module is read in the machine's code page, so anything beyond ASCII goes by its number."""
    quoted = '"' + text.replace('"', '""') + '"'
    return re.sub(r"[^ -~]", lambda match: f'" & ChrW({ord(match[0])}) & "', quoted)
