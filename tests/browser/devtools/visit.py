"""A phone in Touch Lab."""

from playwright.sync_api import expect
from typer.testing import CliRunner

from tickwire.cli import app as command
from tickwire.testing import Fingers

SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


class Visit:
    """A phone in the lab, which is mounted in a folder as the demo menu has it."""

    def __init__(self, page, proxy, listing, folder):
        self.page, self.proxy, self.listing, self.folder = page, proxy, listing, folder
        self.fingers = Fingers(page)

    def start(self, name=""):
        self.page.goto(f"{self.proxy.url}lab/")
        self.page.get_by_label("Device name").fill(name)
        self.tap("Start")
        self.expect_trial("Several fingers")

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()

    def hold(self, count=1):
        return [self.fingers.press(40 + 55 * n, 250) for n in range(count)]

    def lift_all(self):
        for finger in self.fingers.fingers:
            finger.lift()

    def expect_trial(self, title):
        expect(self.page.locator("#lab.trial h1")).to_have_text(title)

    def expect_verdict(self, label, reason):
        self.tap("Done")
        expect(self.page.locator(".result h2")).to_have_text(label)
        expect(self.page.locator(".result")).to_contain_text(reason)

    def finish(self, label, reason, then):
        self.lift_all()
        self.expect_verdict(label, reason)
        self.tap("Next")
        self.expect_trial(then)

    def check(self):
        [path] = self.folder.glob("*.json")
        return CliRunner().invoke(command, ["lab", "--check", str(path)])
