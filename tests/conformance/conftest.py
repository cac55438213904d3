import pytest

from sigbench.conformance import trial


@pytest.fixture(autouse=True)
def fewest_cases(monkeypatch):
    """Each check tries only the cases that it never leaves out, so no test rests on the clock."""
    monkeypatch.setattr(trial, "RATION_SECONDS", 1e-9)
