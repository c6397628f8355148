import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def capt_home(tmp_path_factory, monkeypatch):
    """Keep every test out of the user's own data directory."""
    home = tmp_path_factory.mktemp("capt-home")
    monkeypatch.setenv("CAPT_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def sample_folder():
    """Real recordings and their manifest, which the repository doesn't carry."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data" / "sample"
    if not folder.is_dir():
        pytest.skip("no sample recordings in ../shared/data/sample")
    return folder
