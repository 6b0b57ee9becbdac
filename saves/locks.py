"""A lock on a file beside a save, since an atomic replace swaps the save's own inode.

The filelock package would add a tenth to the start-up time, and leaves its files lying about.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

from saves.errors import FileError
from saves.files import make_folder, reason

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class InUse(FileError):
    """Another process, or another game in this one, holds the lock."""


class Lock:
    """The system lets go of it when its process ends, however that happens."""

    def __init__(self, path: Path) -> None:
        self._path, real = path, Path(os.path.realpath(path))
        self._file = real.parent / f".{real.name}.lock"
        self._descriptor: int | None = None

    @property
    def held(self) -> bool:
        return self._descriptor is not None

    def take(self) -> None:
        try:
            make_folder(self._file.parent)
            while not self.held:
                self._try_once()
        except OSError as error:
            raise FileError(self._path, f"cannot be written: {reason(error)}") from None

    def _try_once(self) -> None:
        descriptor = os.open(self._file, os.O_RDWR | os.O_CREAT, 0o600)
        try:
            _lock(descriptor)
            # Its last holder may have removed the file between our opening and locking it.
            with suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(descriptor), self._file.stat()):
                    self._descriptor = descriptor
        except (BlockingIOError, PermissionError):
            raise InUse(self._path, "it is in use by another running game") from None
        finally:
            if not self.held:
                os.close(descriptor)

    def release(self) -> None:
        if self._descriptor is None:
            return
        try:
            self._file.unlink()  # while it is held, or the next holder's file could be removed
            removed = True
        except OSError:
            removed = False
        os.close(self._descriptor)
        self._descriptor = None
        if not removed and sys.platform == "win32":  # there an open file cannot be removed
            with suppress(OSError):
                self._file.unlink()

    def __enter__(self) -> None:
        self.take()

    def __exit__(self, *_: object) -> None:
        self.release()
