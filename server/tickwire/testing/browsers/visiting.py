"""A window whose page came through the gateway, and is driven by its agent."""

from __future__ import annotations

from abc import abstractmethod

from tickwire.testing.browsers.agent import AgentPage
from tickwire.testing.browsers.gateway import AWAY, Gateway
from tickwire.testing.browsers.window import Handset, Window
from tickwire.testing.devices import Device


class AgentWindow(Window):
    def __init__(self, gateway: Gateway, handset: Handset, device: Device) -> None:
        self._gateway = gateway
        self._passage = gateway.admit(handset)
        self._line = self._passage.line
        self._address = ""
        super().__init__(AgentPage(self._line, self._capture, self._close), device)
        handset.test.cleanup.callback(self.page.close)
        handset.test.failures.pages.append(self.page)

    def visit(self, query: str) -> None:
        __tracebackhide__ = True
        self._enter(self._passage.path + query)
        self._line.await_load("")

    def go_away(self) -> None:
        self._address = self.page.evaluate("location.href")
        self._go(self._passage.path + AWAY)

    def come_back(self) -> None:
        self._go(self._address)

    def _go(self, url: str) -> None:
        load = self._line.load
        self._line.go(url)
        self._line.await_load(load)

    @abstractmethod
    def _enter(self, path: str) -> None:
        """Have the browser start to load the first page."""

    @abstractmethod
    def _capture(self) -> bytes: ...

    @abstractmethod
    def _close(self) -> None: ...
