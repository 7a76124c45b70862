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


def at_the_counter(menu):
    app = Keys(Cafe())
    app.shell.choose(Offer("", "", lambda: menu))
    return app, app.shell.page


def test_a_paste_keeps_its_spaces_and_is_refused_rather_than_cut():
    app, _ = at_the_counter(Menu("Order?", typed=Order))
    app.type("tea").shell.paste(" and\ttoast, \n")
    app.shell.paste("jam " * 5000)
    assert "Too long to paste" in app
    assert "Served: tea and toast, please." in app.type("please\n")


def test_several_pasted_lines_go_whole_to_a_menu_that_wants_them():
    given = []
    app, page = at_the_counter(Menu("Order?", typed=Order, pasted=given.append))
    app.type("iced ").shell.paste("tea\r\n\r\n  gin\rcocoa\n")
    assert (given, page.served) == ([["iced tea", "gin", "cocoa"]], [])


def test_ctrl_z_is_a_menus_undo_or_its_way_back_and_never_loses_a_field():
    app, page = at_the_counter(Menu("Sure?", extras=[Offer("u", "undo", Order("refund"))]))
    assert "Served: refund." in app.press("ctrl+z")
    assert not app.type("d").press("ctrl+z").shell.page.prompt
    app, page = at_the_counter(Menu("Order?", typed=Order))
    app.type("tea").press("ctrl+z", "ctrl+z").type("gin\n")
    assert page.served == ["gin"]


def test_a_digit_that_ends_no_number_begins_the_next_answer():
    second = Menu("And?", [Offer("5", "", Order("1, then 5"))])
    one = Offer("enter", "", lambda: second)
    app, _ = at_the_counter(Menu("1...", [Offer("0", "", Order("10")), one], otherwise=one))
    assert "Served: 1, then 5." in app.type("5")
