import importlib.util
from pathlib import Path

import pytest


@pytest.fixture
def start(monkeypatch, tmp_path):
    """The set-up script in an empty checkout, noting its commands in place of running them."""
    path = Path(__file__).parents[2] / "packaging" / "start.py"
    spec = importlib.util.spec_from_file_location("start", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.CHECKOUT, module.commands = tmp_path, []
    (tmp_path / "pyproject.toml").write_text("first")
    (tmp_path / ".venv").mkdir()
    module.succeeds = lambda *command: not module.commands.append(" ".join(map(str, command)))
    monkeypatch.setattr(module.shutil, "which", lambda name: name)
    monkeypatch.setattr(module.os, "geteuid", lambda: 1000, raising=False)
    return module


def test_only_what_is_missing_is_asked_for(start, monkeypatch):
    start.can_load = lambda library: "cursor" not in library
    with monkeypatch.context() as patch:
        patch.setattr(start.sys, "platform", "linux")
        patch.setattr(start.importlib.util, "find_spec", lambda name: None)
        cursor, venv = start.missing_packages()
    assert cursor == "libxcb-cursor0" and venv.startswith("python3.") and venv.endswith("-venv")


def test_sudo_is_never_used_unasked(start, capsys):
    start.install_packages(["libegl1"], assume_yes=False)
    assert start.commands == []
    assert "sudo apt-get install libegl1" in capsys.readouterr().err


def test_sudo_is_used_once_agreed(start):
    start.agrees = lambda question: True
    start.install_packages(["libegl1"], assume_yes=False)
    assert start.commands[-1].startswith("sudo ") and start.commands[-1].endswith(" libegl1")


def test_root_needs_no_sudo(start, monkeypatch):
    monkeypatch.setattr(start.os, "geteuid", lambda: 0)
    start.install_packages(["libegl1"], assume_yes=False)
    assert "apt-get install" in start.commands[-1] and "sudo" not in start.commands[-1]


def test_it_installs_again_only_when_something_changed(start, tmp_path):
    def commands_for(*extras):
        start.commands.clear()
        start.prepare_environment(tmp_path / ".venv", list(extras))
        return [command.split(" -m ")[1].split()[0] for command in start.commands]

    assert commands_for() == ["venv", "pip"]
    assert commands_for("test") == ["pip"]
    assert commands_for() == commands_for("test") == []
    (tmp_path / "pyproject.toml").write_text("second")
    assert commands_for() == commands_for("test") == ["pip"]


def test_a_failed_installation_is_not_remembered(start, tmp_path):
    start.succeeds = lambda *command: "pip" not in command
    with pytest.raises(SystemExit, match="installation failed"):
        start.prepare_environment(tmp_path / ".venv", [])
    assert list((tmp_path / ".venv").iterdir()) == []
