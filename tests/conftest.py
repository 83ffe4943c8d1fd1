import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.rules.conformance")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has saves and settings of its own, in English and in colour."""
    folder = tmp_path / "home"
    monkeypatch.setenv("PAIZHUO_HOME", str(folder))
    for name in ("NO_COLOR", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "TEXTUAL_ANIMATIONS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    return folder
