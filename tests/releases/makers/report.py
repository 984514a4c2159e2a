"""Saves a Touch Lab report with a trial that passed and one that failed."""

from tests.devtools.bench import sample_report
from tickwire.devtools.lab.report import encode


def make_report(release):
    (release / "report.json").write_bytes(encode(sample_report("Zoë's phone", stuck=True)))
