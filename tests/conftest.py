import signal
from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import HealthCheck, settings

from saves import clock
from tui.text.language import set_language

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.rules.conformance", "tests.tui.driving", "tests.outside.window")
# A shell's `&` has Ctrl+C ignored, and the processes that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has saves and settings of its own, in English and in colour."""
    folder = tmp_path / "home"
    monkeypatch.setenv("PAIZHUO_HOME", str(folder))
    for name in ("NO_COLOR", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "TEXTUAL_ANIMATIONS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    # In this process, a test's next key comes sooner than any finger's.
    monkeypatch.setattr("tui.live.sitting.BRUSH", 0)
    set_language("en")
    return folder


@pytest.fixture
def still_clock(monkeypatch):
    """It is always the same evening, so that screens with a date on them can be compared."""
    evening = datetime(2026, 3, 14, 20, 30, tzinfo=timezone(timedelta(hours=8)))
    monkeypatch.setattr(clock, "now", lambda: evening)
    return evening
