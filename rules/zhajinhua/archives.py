"""Opens the master's tables, which ship beside the code."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zipfile import ZipFile


@cache
def archive(name: str) -> "ZipFile":
    # Imported here, since most games have no master and every game should start quickly.
    from importlib import resources
    from io import BytesIO
    from zipfile import ZipFile

    return ZipFile(BytesIO((resources.files("rules.zhajinhua") / name).read_bytes()))
