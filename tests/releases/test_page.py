"""A page that a release exported, on a site of its own, plays on today's server."""

import io
from zipfile import ZipFile

from PIL import Image
from starlette.staticfiles import StaticFiles

from tests.calling import until
from tickwire.testing import Fingers, serve


def unpack(release, folder, address):
    with ZipFile(release / "page.zip") as archive:
        archive.extractall(folder)
    index = folder / "index.html"
    index.write_bytes(index.read_bytes().replace(b"http://pinned.invalid", address.encode()))


def colour_at(page, x, y):
    shot = page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})
    return Image.open(io.BytesIO(shot)).convert("RGB").getpixel((0, 0))


def test_an_old_page_draws_takes_touches_and_keeps_its_save(release, site, tickwire_page, tmp_path):
    (folder := tmp_path / "portal").mkdir()
    portal, page = site(StaticFiles(directory=folder, html=True)), tickwire_page()
    game, options = release / "games" / "parade", {"origins": [portal.url], "data": tmp_path}
    with serve(game, **options) as server:
        unpack(release, folder, server.url)
        with page.expect_response(lambda response: "sheet.png" in response.url) as picture:
            page.goto(portal.url)
        assert picture.value.ok
        page.get_by_text("Came with 0").wait_for()
        page.get_by_role("button", name="Cheer").tap()
        page.get_by_text("Cheered 1").wait_for()

        finger = Fingers(page).press(100, 300)
        finger.move_to(200, 400)
        page.get_by_text("Held at 200, 400").wait_for()
        until(lambda: colour_at(page, 200, 400) == (0, 255, 0))
        assert colour_at(page, 300, 480) == (0, 0, 64)
        finger.lift()
        page.get_by_text("Lifted").wait_for()

        page.reload()
        page.get_by_role("button", name="Cheer").tap()
        page.get_by_text("Cheered 2").wait_for()
        page.goto("about:blank")
    # A reload resumes the seat. Only a new server shows that the count was stored.
    with serve(game, port=server.port, **options):
        page.goto(portal.url)
        page.get_by_text("Came with 2").wait_for()
        page.close()
