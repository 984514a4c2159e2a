import gzip
import re
import runpy

from tickwire.cli.export import export


def test_the_clients_generated_files_are_current(pytestconfig):
    generator = runpy.run_path(str(pytestconfig.rootpath / "scripts/generate_client.py"))
    for path, text in generator["generate"]().items():
        assert path.read_text(encoding="utf-8") == text, "Run scripts/generate_client.py."


def test_what_loads_before_the_first_frame_is_under_50_kb_gzipped(tmp_path):
    # An exported page is the larger, since its modules are not joined.
    export("https://example.com", web := tmp_path / "client")
    files = {"index.html", *re.findall(r'"(src/[^"]+)"', (web / "index.html").read_text("utf-8"))}
    assert len(files) > 20
    assert sum(len(gzip.compress((web / name).read_bytes())) for name in files) <= 50_000
