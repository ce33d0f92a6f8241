"""What the menu and the toolbar do. Whatever goes wrong ends in one message."""

import traceback
from contextlib import suppress
from typing import Any

from .full_report import full_report
from .link import Link, Refusal
from .refresh import refresh_report
from .window import Window


def new_from_template(window: Window, link: Link) -> None:
    copy = window.load(link.ask("template"), AsTemplate=True)
    # The file's cached values say that the add-in is not loaded.
    copy.calculateAll()


_COMMANDS = {
    "report": ("Full Report", full_report),
    "refresh": ("Refresh Report", refresh_report),
    "template": ("New from Template", new_from_template),
}


def run(name: str, context: Any, link: Link) -> None:
    title, command = _COMMANDS[name]
    window = Window(context, title)
    try:
        # A value that is still being typed looks entered, and must count.
        window.dispatch("AcceptFormula")
        command(window, link)
    except Refusal as refusal:
        window.warn(str(refusal))
    except Exception as error:
        message = f"{title} failed unexpectedly: {error}"
        with suppress(Refusal):
            message = link.ask("log", title, traceback.format_exc())
        window.warn(message)
