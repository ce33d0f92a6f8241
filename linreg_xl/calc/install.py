"""Adds the extension to the user's LibreOffice, and takes it away again."""

from pathlib import Path

import platformdirs

from linreg_xl.calc import libreoffice, oxt
from linreg_xl.calc.libreoffice import LibreOffice
from linreg_xl.calc.registration import IDENTIFIER
from linreg_xl.hosting import SetupError


def is_present() -> bool:
    return bool(libreoffice.program_folders())


def write_to(folder: Path) -> Path:
    target = folder / oxt.FILE_NAME
    try:
        folder.mkdir(parents=True, exist_ok=True)
        oxt.write(target)
    except OSError as error:
        raise SetupError(f"{target} cannot be written: {error.strerror}.") from None
    return target


def install() -> str:
    office = libreoffice.newest()
    office.require_recent()
    extension = write_to(_own_folder())
    _unopkg(office, ["add", "--force", str(extension)], f"add {extension}")
    return f"Installed in {office}. Close all its windows, open Calc, and type =LR_VERSION() in a cell."


def uninstall() -> str:
    office = libreoffice.newest()
    by_hand = "remove linreg-xl"
    installed = IDENTIFIER in _unopkg(office, ["list"], by_hand)
    if installed:
        _unopkg(office, ["remove", IDENTIFIER], by_hand)
    (_own_folder() / oxt.FILE_NAME).unlink(missing_ok=True)
    return f"Removed from {office}." if installed else f"The extension was not installed in {office}."


def _own_folder() -> Path:
    return platformdirs.user_data_path("linreg_xl", appauthor=False)


def _unopkg(office: LibreOffice, arguments: list[str], by_hand: str) -> str:
    finished = office.run("unopkg", *arguments)
    if finished.returncode:
        raise SetupError(
            f"{office} refused: {' '.join(finished.stdout.split())}\n"
            "Close all its windows and run this again, as yourself and not as root. "
            f"Or choose Tools > Extensions in Calc, and {by_hand}."
        )
    return finished.stdout
