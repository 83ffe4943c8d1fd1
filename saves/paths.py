"""Where things are kept. `PAIZHUO_HOME` puts all of them in one folder."""

import os
from pathlib import Path

import platformdirs

_APP = "paizhuo"


def _home() -> Path | None:
    home = os.environ.get("PAIZHUO_HOME")
    # Unlike Path.expanduser, this takes an unknown `~name` as it stands, as a shell does.
    return Path(os.path.expanduser(home)).absolute() if home else None  # noqa: PTH111


def data() -> Path:
    return _home() or platformdirs.user_data_path(_APP, appauthor=False)


def saves() -> Path:
    return data() / "saves"


def trash() -> Path:
    return data() / "trash"


def settings() -> Path:
    return (_home() or platformdirs.user_config_path(_APP, appauthor=False)) / "settings.toml"


def cache() -> Path:
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path(_APP, appauthor=False)
