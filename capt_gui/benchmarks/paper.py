"""Wang and Lee's two tables for every variant of the decoder, which is also the ablation."""

from capt_gui.benchmarks.bench import Bench
from capt_gui.benchmarks.learners import learner_figures, rate_learners
from capt_gui.benchmarks.report import Report
from capt_gui.benchmarks.rhyme import rhyme_figures, run_rhyme_test

_TABLES = {
    "Table 1, detection": ("AFAR", "AFRR", "AER"),
    "Table 2, diagnosis": ("CD", "DE"),
    "ablation": ("phone PCC", "F1", "AUC", "good phones accused", "caught", "accused", "named"),
}


def measure(bench: Bench) -> Report:
    report: Report = {}
    for model_set in bench.model_sets:
        shipped = bench.open_product(model_set, threads=1)
        names = ["default", *shipped.variants]
        products = [shipped, *map(shipped.variant, shipped.variants)]
        figures = [
            learner_figures(clips) | rhyme_figures(trials)
            for clips, trials in zip(
                rate_learners(bench, products), run_rhyme_test(bench, products), strict=True
            )
        ]
        for title, columns in _TABLES.items():
            report[f"{title} ({model_set})" if model_set else title] = {
                name: {column: row[column] for column in columns}
                for name, row in zip(names, figures, strict=True)
            }
    return report
