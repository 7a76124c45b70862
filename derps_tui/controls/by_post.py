"""The keys for dice that arrive one at a time."""

from functools import partial

from derps_tui.controls.people import combatant_menu
from derps_tui.core.actions import Action, act, act_for
from derps_tui.core.fight import Combatant
from derps_tui.core.language import parse
from derps_tui.core.scene import AnyScene
from derps_tui.core.view import View
from derps_tui.kit.menu import Menu, Offer, Reply, digit_offers


def dice_menu(scene: AnyScene, view: View) -> Reply:
    people = scene.playable(scene.named(who.name) for who in view.waiting)
    if scene.seat:  # the host knows which die it is
        title, by_chance = f"Your die: {view.owing[scene.seat.id]}", act("rolled", face="?")
        typed = Menu(title, typed=lambda face: by_chance.given(face=face or "?"))
        return typed if scene.seat.real_dice else by_chance
    extras = []
    if npcs := [who for who in people if not who.player]:
        extras.append(Offer("tab", "roll for the NPCs", act_for("rolled", npcs, face="?")))
    if called := scene.fight.awaited:
        extras.append(Offer("!", "roll the rest", partial(parse, called[0].line, scene)))
        extras.append(Offer("-", "call it off", act("await", line="nothing")))
    menu = combatant_menu("Whose die has come?", people, partial(_faces, scene), None, extras)
    for offer, who in zip(menu.offers, people, strict=True):
        offer.detail = view.owing[who.id]
    return menu


def _faces(scene: AnyScene, who: Combatant) -> Menu:
    def rolled(face: object) -> Action:
        return act("rolled", who, face=str(face))

    die = next(die for die, _ in scene.game.owed(scene.fight) if die.who == who.id)
    title = f"{who.name}: {die.name}"
    faces = digit_offers(title, range(die.count, die.count * die.sides + 1), rolled)
    return Menu(title, [Offer("enter", "roll it for them", rolled("?")), *faces], compact=True)
