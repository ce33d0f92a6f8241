"""Files are written whole or not at all."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def whole_file(target: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `target` only if the block finishes."""
    # Not tempfile: its files are private to their owner, and the result would stay so.
    scratch = target.with_name(f".linreg-xl-{secrets.token_hex(8)}{target.suffix}")
    try:
        yield scratch
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
