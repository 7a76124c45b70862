"""The page kit, in a small app that has nothing to do with games."""

import subprocess
import sys
from typing import NamedTuple

from derps_tui.core.errors import Refusal
from derps_tui.kit.menu import Menu, Offer, Visit
from derps_tui.kit.page import Page
from derps_tui.kit.shell import Shell
from derps_tui.kit.spans import Span
from tests.helpers import Keys


class Order(NamedTuple):
    verb: str


class Counter(Page):
    title, is_home = "Counter", True

    def __init__(self, shell):
        super().__init__(shell)
        self.served, self.of_age = [], True

    def body(self, width, height):
        return [[Span(f"Served: {', '.join(self.served)}.")]]

    def permits(self, offer):
        return self.of_age or not offer.privileged

    def offers(self):
        drinks = [
            Offer("g", "gin", Order("gin"), privileged=True),
            Offer("t", "tea", Order("tea")),
            Offer("m", "milk", Order("milk")),
            Offer("c", "coffee", Order("coffee")),
        ]
        return [
            Offer("d", "drinks", lambda: Menu("Which?", drinks, cursor=1)),
            Offer("b", "back room", lambda: Visit(BackRoom), privileged=True),
        ]

    def run(self, order):
        if order.verb == "milk":
            raise Refusal("The milk is off.")
        if order.verb == "coffee":
            strong = Offer("i", "Irish", Order("Irish coffee"), privileged=True)
            return Menu("How?", [strong, Offer("b", "black", Order("black coffee"))])
        self.served.append(order.verb)
        return None


class BackRoom(Page):
    def body(self, width, height):
        return [[Span("Barrels")]]


class Cafe(Shell):
    def home(self):
        return Counter(self)


def test_offers_lead_to_commands_menus_and_pages():
    app = Keys(Cafe())
    assert "Served: gin, black coffee." in app.type("dgdcb")
    assert "Barrels" in app.type("b")
    assert "Served" in app.press("escape")


def test_a_refusal_leaves_the_menu_open():
    app = Keys(Cafe()).type("dm")
    assert "The milk is off." in app
    assert "Served: tea." in app.type("t")


def test_what_a_page_does_not_permit_is_in_no_key_menu_or_help():
    app = Keys(Cafe())
    app.shell.page.of_age = False
    assert "back room" not in app
    assert "Barrels" not in app.type("b")
    assert "back room" not in app.type("?")
    assert "gin" not in app.press("escape", "d")
    assert "Irish" not in app.type("gc")
    assert "Served: tea." in app.press("i", "escape", "enter")


def test_the_kit_needs_no_product_and_its_menus_need_no_rich():
    def loaded(module):
        script = f"import sys, derps_tui.kit.{module}; print(*sys.modules)"
        return subprocess.check_output([sys.executable, "-c", script], text=True).split()

    assert "rich" not in loaded("menu")
    modules = loaded("shell, derps_tui.kit.browser")
    core = {f"derps_tui.core.{name}" for name in ("errors", "text", "limits", "documents")}
    ours = {name for name in modules if name.count(".") > 1 and name.startswith("derps_tui")}
    assert {name for name in ours if not name.startswith("derps_tui.kit.")} <= core
    assert "textual" not in modules
