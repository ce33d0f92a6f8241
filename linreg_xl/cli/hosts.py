"""The commands that put the functions into Excel and Calc, take them out, and check them."""

from pathlib import Path

import click

from linreg_xl.calc import doctor as calc_doctor
from linreg_xl.calc import install as calc_install
from linreg_xl.excel import doctor as excel_doctor
from linreg_xl.excel import install as excel_install
from linreg_xl.hosting import SetupError

_INSTALLERS = {"excel": excel_install, "calc": calc_install}
_DOCTORS = {"excel": excel_doctor.examine, "calc": calc_doctor.examine}
_host_argument = click.argument(
    "host", type=click.Choice(list(_INSTALLERS), case_sensitive=False), required=False
)


def _chosen(host: str | None) -> list[str]:
    found = [host] if host else [name for name, installer in _INSTALLERS.items() if installer.is_present()]
    if not found:
        raise SetupError(
            "Neither Excel for Windows nor LibreOffice was found, and the LR_ functions need one of them. "
            "`linreg-xl report` and `linreg-xl template` work without."
        )
    return found


def _for_each(host: str | None, action: str) -> None:
    """One host's failure does not hold up the other."""
    failures = []
    for name in _chosen(host):
        try:
            click.echo(getattr(_INSTALLERS[name], action)())
        except SetupError as error:
            failures.append(str(error))
    if failures:
        raise SetupError("\n".join(failures))


@click.command(short_help="Add the LR_ functions to Excel or Calc.")
@_host_argument
@click.option(
    "--to",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Only write the file into this folder.",
)
def install(host: str | None, folder: Path | None) -> None:
    """Add the LR_ functions to Excel or Calc, or to each that is found."""
    if folder is None:
        _for_each(host, "install")
        return
    folder.mkdir(parents=True, exist_ok=True)
    for name in _chosen(host):
        click.echo(f"Wrote {_INSTALLERS[name].write_to(folder)}")


@click.command(short_help="Take the LR_ functions out again.")
@_host_argument
def uninstall(host: str | None) -> None:
    """Take the LR_ functions out of Excel or Calc, or out of each that is found."""
    _for_each(host, "uninstall")


@click.command(short_help="Check the installation.")
@_host_argument
def doctor(host: str | None) -> None:
    """Check the installation with a real call, and say what to do about each failure."""
    is_sound = True
    for name in _chosen(host):
        click.echo(name.capitalize())
        for check in _DOCTORS[name]():
            click.echo(f"  {'ok     ' if check.passed else 'PROBLEM'}  {check.message}")
            is_sound &= check.passed
    if not is_sound:
        raise click.exceptions.Exit(1)
