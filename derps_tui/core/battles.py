"""A battle's beginning and end, the ways out of one, and the quiet in between."""

from derps_tui.core import keeping
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import NEUTRAL, SURRENDERED, Combatant
from derps_tui.core.log import Objection, plain, series
from derps_tui.core.scene import AnyScene
from derps_tui.core.text import find

NOBODY = "nobody"
_OUT_COLD = ("unconscious", "defeated")


def begin(scene: AnyScene, _: None) -> None:
    fight = scene.fight
    if not fight.free:
        raise Refusal("A battle is already under way. `end` ends it.")
    if not any(who.standing for who in fight.combatants):
        raise Refusal("Nobody here is able to fight.")
    fight.battle, fight.round, fight.played = fight.battle + 1, 1, 0
    fight.winner, fight.explored, fight.unopposed = None, False, True
    scene.say("A battle begins.", tone="title")
    scene.game.turns.ready(scene)


def end(scene: AnyScene, _: None, side: str | None, including: list[Combatant]) -> None:
    fight, scene.secret = scene.fight, False  # even if someone hidden shares in it
    if fight.free and fight.kind != "fight":
        raise Refusal("There is no battle to end. `fight` begins one.")
    if fight.free and fight.explored:  # its battle has been paid for
        if side or including:
            raise Refusal("The battle has ended already. A bare `end` closes the scene.")
        fight.phase = "over"
        scene.say("The scene is over.", tone="title")
        return
    if including and not scene.game.turns.rewards:
        raise Refusal(f"{scene.game.title} gives nothing for a win, so nobody need be included.")
    if dead := [who for who in including if who.state == "dead"]:
        raise Objection("The dead earn nothing, so leave out {}.", series(dead))
    fight.winner, fight.phase = _winner(scene, side), "over"
    fight.round = fight.played or fight.round  # a round that has only just begun does not count
    result = f"Victory to {fight.winner}." if fight.winner else "Nobody wins."
    scene.say("The fight is over. {}", plain(result), tone="title")
    fight.unopposed &= not side  # the referee's word
    if fight.unopposed and fight.winner and (rewards := scene.game.turns.rewards):
        scene.say("No foe stood, so this earns no {} unless the winner is named.", plain(rewards))
    losers = [who for who in fight.combatants if fight.winner not in (None, who.side)]
    cold = [who for who in losers if who.state in _OUT_COLD and who.side != NEUTRAL]
    scene.game.turns.finish(scene, including)
    keeping.settle(scene)
    fight.beaten = [who.id for who in cold if who.state == "up"]
    for who in fight.combatants:
        if who.player and who.outcome:
            scene.say("{}: {}.", who, who.outcome)
    if fight.kind != "fight":
        _aftermath(scene)


def _winner(scene: AnyScene, named: str | None) -> str | None:
    if not named:
        standing: list[str] = scene.fight.sides_standing()
        return standing[0] if len(standing) == 1 else None
    sides = scene.fight.sides()
    if (side := find(named, [*sides, NOBODY], "side")) == NEUTRAL:
        raise Refusal("The neutral neither win nor lose. Name another side, or nobody.")
    return side if side in sides else None


def explore(scene: AnyScene, _: None) -> None:
    if not scene.fight.over:
        state = "There are no turns already." if scene.fight.free else "`end` the battle first."
        raise Refusal(f"`explore` goes on from a fight that is over. {state}")
    scene.fight.explored = True
    scene.say("Play goes on, with no turns.", tone="title")
    _aftermath(scene)


def _aftermath(scene: AnyScene) -> None:
    fight, set_state = scene.fight, scene.game.harm.set_state
    fled = [who for who in fight.combatants if who.state == "fled"]
    players = [who for who in fight.combatants if who.player] if fled else []
    loyal = {each.id for who in players for each in (who, *followers_of(scene, who))}
    dismiss(scene, [who for who in fled if who.id not in loyal])
    for who in fight.combatants:
        if who.id in fight.beaten:
            set_state(who, SURRENDERED)
            scene.say("{} wakes, and has surrendered.", who)
        elif who.state == "fled" or (who.state == SURRENDERED and who.side == fight.winner):
            set_state(who, "up")
        who.outcome = ""
    fight.beaten = []
    calm(scene)


def followers_of(scene: AnyScene, who: Combatant) -> list[Combatant]:
    """Those still here who came with them."""
    came = enumerate(scene.game.joining.followers(scene, who), who.first_follower)
    found = ((scene.fight.with_id(number), follower.name) for number, follower in came)
    return [other for other, kind in found if other and other.kind == kind]


def calm(scene: AnyScene) -> None:
    scene.fight.phase = "free"
    scene.game.turns.calm(scene)


def dismiss(scene: AnyScene, people: list[Combatant]) -> None:
    """They are gone for good, though their sheets still get what this step gave them."""
    ids = {who.id for who in people}
    scene.fight.combatants = [who for who in scene.fight.combatants if who.id not in ids]
    scene.gone += people
    if seen := [who for who in people if not who.hidden]:
        scene.say("{} are gone." if seen[1:] else "{} is gone.", series(seen), tone="dim")


def surrender(scene: AnyScene, who: Combatant) -> None:
    if who.state != "up":
        raise Objection("{} is {}, and cannot surrender.", who, plain(_condition(who)))
    scene.game.harm.set_state(who, SURRENDERED)
    scene.say("{} surrenders.", who, tone="warning")


def flee(scene: AnyScene, who: Combatant) -> None:
    if who.state not in ("up", SURRENDERED):
        raise Objection("{} is {}, and cannot flee.", who, plain(_condition(who)))
    if scene.fight.free and who.player:
        raise Objection("There is no battle for {} to flee from.", who)
    scene.game.harm.set_state(who, "fled")
    scene.say("{} flees.", who, tone="warning")
    if scene.fight.free:
        dismiss(scene, [who])


def _condition(who: Combatant) -> str:
    return {"fled": "gone", SURRENDERED: "a prisoner already"}.get(who.state, who.state)
