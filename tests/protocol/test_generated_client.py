import gzip
import re
import runpy


def test_the_clients_generated_files_are_current(pytestconfig):
    generator = runpy.run_path(str(pytestconfig.rootpath / "scripts/generate_client.py"))
    for path, text in generator["generate"]().items():
        assert path.read_text(encoding="utf-8") == text, "Run scripts/generate_client.py."


def test_what_loads_before_the_first_frame_is_under_50_kb_gzipped(pytestconfig):
    web = pytestconfig.rootpath / "web"
    files = {"index.html", *re.findall(r'"(src/[^"]+)"', (web / "index.html").read_text("utf-8"))}
    assert len(files) > 20
    assert sum(len(gzip.compress((web / name).read_bytes())) for name in files) <= 50_000
