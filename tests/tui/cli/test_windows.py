"""What Windows does differently, acted out on any system."""

import errno
import io
import os
import sys

import pytest

from tui.cli import cores, output, save_commands
from tui.cli.main import main


class Failing(io.RawIOBase):
    """Fails once, with this error."""

    def __init__(self, number):
        self._errors = [OSError(number, os.strerror(number))]

    def writable(self):
        return True

    def write(self, data):
        if self._errors:
            raise self._errors.pop()
        return len(data)


@pytest.mark.parametrize(
    ("windows", "number", "status"),
    [(True, errno.EINVAL, 0), (True, errno.ENOSPC, 1), (False, errno.EINVAL, 1)],
)
def test_einval_from_standard_output_is_a_reader_that_left(monkeypatch, capsys, windows, number, status):
    stream = io.TextIOWrapper(io.BufferedWriter(Failing(number)))
    with monkeypatch.context() as patch:
        patch.setattr(output, "_WINDOWS", windows)
        patch.setattr(sys, "stdout", stream)
        assert main(["--help"]) == status
    assert bool(capsys.readouterr().err) == bool(status)


def test_einval_from_anywhere_else_is_an_error(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO())
    monkeypatch.setattr(output, "_WINDOWS", True)
    monkeypatch.setattr(sys, "stdout", stream)
    monkeypatch.setattr(save_commands, "named", lambda _store, name: Failing(errno.EINVAL).write(name))
    assert main(["resume", "--json"]) == 1


def test_cores_are_counted_where_a_process_has_no_affinity(monkeypatch):
    monkeypatch.delattr(os, "sched_getaffinity", raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    assert cores.cores() == 128
