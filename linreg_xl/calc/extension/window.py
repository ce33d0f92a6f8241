"""The Calc window that a command came from, and the ways to speak to its user."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uno
from com.sun.star.awt.MessageBoxButtons import BUTTONS_OK, BUTTONS_YES_NO, DEFAULT_BUTTON_NO
from com.sun.star.awt.MessageBoxResults import YES
from com.sun.star.awt.MessageBoxType import INFOBOX, QUERYBOX, WARNINGBOX
from com.sun.star.beans import PropertyValue

from .link import Refusal


def properties(**values: Any) -> tuple[Any, ...]:
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


class Window:
    def __init__(self, context: Any, title: str) -> None:
        self._context, self.title = context, title
        self._desktop = self.service("com.sun.star.frame.Desktop")
        self.frame = self._desktop.CurrentFrame
        self.document = self._desktop.CurrentComponent

    def service(self, name: str) -> Any:
        return self._context.ServiceManager.createInstanceWithContext(name, self._context)

    def load(self, path: str, **options: Any) -> Any:
        url = uno.systemPathToFileUrl(path)
        return self._desktop.loadComponentFromURL(url, "_blank", 0, properties(**options))

    def dispatch(self, command: str) -> None:
        """Do what one of Calc's own buttons does."""
        helper = self.service("com.sun.star.frame.DispatchHelper")
        helper.executeDispatch(self.frame, f".uno:{command}", "", 0, ())

    def inform(self, message: str) -> None:
        self._box(INFOBOX, BUTTONS_OK, message)

    def warn(self, message: str) -> None:
        self._box(WARNINGBOX, BUTTONS_OK, message)

    def agrees(self, question: str) -> bool:
        return bool(self._box(QUERYBOX, BUTTONS_YES_NO | DEFAULT_BUTTON_NO, question) == YES)

    def _box(self, kind: Any, buttons: int, text: str) -> Any:
        parent = self.frame.ContainerWindow
        box = parent.Toolkit.createMessageBox(parent, kind, buttons, self.title, text)
        try:
            return box.execute()
        finally:
            box.dispose()

    def require_editable(self) -> None:
        if self.document.isReadonly():
            raise Refusal("This workbook is open read-only. Choose Edit > Edit Mode, or save a copy, first.")
        if self.document.isProtected():
            raise Refusal(
                "This workbook's structure is protected, so no sheet can be added. "
                "Turn off Tools > Protect Spreadsheet Structure first."
            )

    @contextmanager
    def working(self) -> Iterator[None]:
        """Say so in the status bar, and paint no half-done steps."""
        status = self.frame.createStatusIndicator()
        status.start(f"{self.title}…", 0)
        self.document.lockControllers()
        try:
            yield
        finally:
            self.document.unlockControllers()
            status.end()
