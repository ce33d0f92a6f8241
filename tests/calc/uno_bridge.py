"""Runs in the Python that can import `uno`, and lends its objects to `remote.py` over pipes."""

import pickle
import sys
import time

import uno
import unohelper
from com.sun.star.connection import NoConnectException
from com.sun.star.task import XInteractionHandler
from com.sun.star.ucb import XCommandEnvironment

PLAIN = (type(None), bool, int, float, str, bytes, tuple, list)
lent = []


class Sender(pickle.Pickler):
    def persistent_id(self, value):
        if isinstance(value, PLAIN):
            return None
        lent.append(value)
        return len(lent) - 1


class Receiver(pickle.Unpickler):
    def persistent_load(self, number):
        return lent[number]


class Consent(unohelper.Base, XCommandEnvironment, XInteractionHandler):
    """Presses OK when LibreOffice asks whether to install an extension."""

    def getInteractionHandler(self):
        return self

    def getProgressHandler(self):
        return None

    def handle(self, request):
        approve = uno.getTypeByName("com.sun.star.task.XInteractionApprove")
        next(choice for choice in request.Continuations if choice.queryInterface(approve)).select()


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(900):
        try:
            return resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.1)
    raise TimeoutError("LibreOffice did not start")


ACTIONS = {
    "start": lambda pipe: (uno, connect(pipe)),
    "consent": Consent,
    "get": getattr,
    "set": setattr,
    "call": lambda function, *arguments: function(*arguments),
}

if __name__ == "__main__":
    while sys.stdin.buffer.peek(1):
        action, *operands = Receiver(sys.stdin.buffer).load()
        try:
            reply = True, ACTIONS[action](*operands)
        except Exception as error:
            reply = False, f"{type(error).__name__}: {error}"
        Sender(sys.stdout.buffer, protocol=4).dump(reply)
        sys.stdout.buffer.flush()
