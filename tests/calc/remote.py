"""UNO objects for a Python that cannot import `uno`: each use of one is forwarded to `uno_bridge.py`."""

import pickle
import subprocess
import threading
from pathlib import Path

PATIENCE_SECONDS = 300


class OfficeError(Exception):
    """LibreOffice raised, or did not answer."""


class Remote:
    """Get and set its attributes and call its methods as in any UNO script. Sequences are tuples."""

    def __init__(self, bridge, number):
        vars(self).update(_bridge=bridge, _number=number)

    def __getattr__(self, name):
        return self._bridge.ask("get", self, name)

    def __setattr__(self, name, value):
        self._bridge.ask("set", self, name, value)

    def __call__(self, *arguments):
        return self._bridge.ask("call", self, *arguments)

    def __iter__(self):
        return (self.getByIndex(index) for index in range(self.getCount()))


class Bridge:
    def __init__(self, python):
        script = Path(__file__).with_name("uno_bridge.py")
        self._process = subprocess.Popen([python, script], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, *request):
        watchdog = threading.Timer(PATIENCE_SECONDS, self._process.kill)
        watchdog.start()
        try:
            _Sender(self._process.stdin, protocol=4).dump(request)
            self._process.stdin.flush()
            receiver = _Receiver(self._process.stdout)
            receiver.bridge = self
            succeeded, value = receiver.load()
        except (EOFError, BrokenPipeError):
            raise OfficeError("LibreOffice did not answer") from None
        finally:
            watchdog.cancel()
        if not succeeded:
            raise OfficeError(value)
        return value

    def close(self):
        self._process.kill()
        self._process.communicate()


class _Sender(pickle.Pickler):
    def persistent_id(self, value):
        return value._number if isinstance(value, Remote) else None


class _Receiver(pickle.Unpickler):
    def persistent_load(self, number):
        return Remote(self.bridge, number)
