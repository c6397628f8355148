import json
import subprocess
import sys

import pytest

from capt_gui.benchmarks import cold_start
from capt_gui.cli.main import main
from capt_gui.workflows.assessor import Assessor


@pytest.fixture
def capt_bench(bench_of, rhymes, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(Assessor, "open", bench_of({}).open_product)

    def run(*options):
        with pytest.raises(SystemExit) as stopped:
            main(["bench", "--rhyme-test", str(tmp_path), "--only", "rhyme", *options])
        return stopped.value.code, *capsys.readouterr()

    return run


def test_json_goes_to_standard_output_and_progress_to_standard_error(capt_bench):
    status, out, err = capt_bench("--json", "--limit", "4")
    figures = json.loads(out)
    assert (status, figures["split"]) == (0, "test")
    caught = figures["parts"]["rhyme"]["Rhyme Test"]["caught"]["all"]
    assert caught == {"share": 1.0, "count": 20, "total": 20}
    assert "Rhyme Test: 4/4" in err


def test_tables_show_counts_beside_rates(capt_bench):
    assert "100.0% (60/60)" in capt_bench()[1]


def test_the_development_split_never_touches_test_talkers(capt_bench):
    figures = json.loads(capt_bench("--json", "--split", "development")[1])
    assert figures["parts"]["rhyme"]["Rhyme Test"]["caught"]["all"]["total"] == 0


def test_a_plot_without_learners_is_one_message(capt_bench):
    status, out, err = capt_bench("--plot", "plot.svg")
    assert (status, out, err.count("\n")) == (1, "", 1)


@pytest.mark.skipif(sys.platform == "win32", reason="no peak memory on Windows")
def test_a_cold_start_reports_the_commands_own_memory():
    def megabytes(code):
        command = [sys.executable, "-m", cold_start.__name__, sys.executable, "-c", code]
        return json.loads(subprocess.check_output(command))["megabytes"]

    assert megabytes("pass") < 50 < 100 < megabytes("b'x' * 100_000_000")
