"""The party going from place to place, and each place waiting as it was left."""

from collections.abc import Sequence
from typing import Any

from msgspec import ValidationError, convert, structs, to_builtins

from derps_tui.core import battles, encounters, roster
from derps_tui.core.changes import only
from derps_tui.core.clock import pass_time
from derps_tui.core.errors import Refusal, blaming
from derps_tui.core.fight import SURRENDERED, Combatant, Fight
from derps_tui.core.log import plain
from derps_tui.core.scene import AnyScene, Left
from derps_tui.core.sheet import Encounter, Placement, entry_label
from derps_tui.core.text import fold

Entries = list[tuple[int, dict[str, Any]]]  # each with its number in the file


def go(scene: AnyScene, name: str, afresh: bool) -> None:
    fight, game = scene.fight, scene.game
    key, encounter = scene.world.encounter(name)
    if not game.admits(encounter.game):
        raise Refusal(f"{encounter.name} is a {encounter.game} encounter, and this is {game.id}.")
    if key == fight.place_key and not afresh:
        raise Refusal(f"The party is at {fight.place} already. `afresh` puts it back as written.")
    if not fight.party():
        raise Refusal("There is no party to go anywhere. `add` brings someone in.")
    tokens = _depart(scene, forgetting=afresh)
    fight.place, fight.place_key, fight.notes = encounter.name, key, encounter.notes
    returning = key in tokens and not afresh
    going = plain("comes back" if returning else "goes")
    scene.say("The party {} to {}.", going, plain(encounter.name), tone="title")
    with blaming(encounter.name):
        natives = _take_positions(scene, encounter)
        if returning and scene.places:
            _restore(scene, scene.places.read(tokens[key]))
        else:
            _set_up(scene, encounter, natives)


def leave(scene: AnyScene) -> None:
    fight = scene.fight
    if not fight.place and len(fight.party()) == len(fight.combatants) and not _has_scenery(scene):
        raise Refusal("The party is nowhere in particular, and has nobody to leave behind.")
    going = plain(f"leaves {fight.place}" if fight.place else "moves on")
    scene.say("The party {}.", going, tone="title")
    _depart(scene)
    fight.place, fight.place_key, fight.notes = None, "", ""
    _set_up(scene, _nowhere(scene), [])


def _nowhere(scene: AnyScene) -> Encounter:
    return scene.game.turns.encounter_type(game=scene.game.id, name=scene.fight.name)


def _has_scenery(scene: AnyScene) -> bool:
    return any(who.at for who in scene.fight.combatants)


def _scenery(fight: Fight[Any]) -> list[str]:
    """The fields that a game adds to a fight belong to the place."""
    return [field for field in fight.__struct_fields__ if field not in Fight.__struct_fields__]


def _depart(scene: AnyScene, forgetting: bool = False) -> dict[str, str]:
    """Put this place away, with all who stay. Gives the token of every place ever left."""
    fight, places = scene.fight, scene.places
    party, tokens = fight.party(), dict[str, str]()
    if places and fight.left:
        try:
            latest = places.read(fight.left)
            tokens = latest.others | {latest.key: fight.left}
        except Refusal:
            if not forgetting:
                raise
    if places and fight.place_key:
        going = {who.id for who in party}
        staying = [who for who in fight.combatants if who.id not in going]
        fields = to_builtins(structs.replace(fight, combatants=staying), str_keys=True)
        kept = only(fields, [*_scenery(fight), "game", "name", "phase", "numbers", "combatants"])
        tokens.pop(fight.place_key, None)
        fight.left = places.keep(Left(fight.place_key, kept, dict(tokens)))
        tokens[fight.place_key] = fight.left
    fight.combatants, fight.winner = party, None
    fight.numbers = only(fight.numbers, {fold(who.kind) for who in party})
    for who in party:
        who.at = None
        if who.state == SURRENDERED:  # they have walked away
            scene.game.harm.set_state(who, "up")
    return tokens


def _take_positions(scene: AnyScene, encounter: Encounter) -> Entries:
    """Stand the party where the encounter has its own. Gives the entries that are the place's."""
    party, natives, spare = scene.fight.combatants, [], []
    for number, entry in enumerate(encounter.combatants, 1):
        with blaming(entry_label(entry, f"combatant {number}")):
            placement = encounters.read_placement(entry)
            member = _member(scene, placement, fold(entry_label(entry)))
        if member:
            member.at = placement.at
        elif placement.is_player:
            spare += [placement.at] if placement.at else []
        else:
            natives.append((number, entry))
    # Whoever has joined since it was written takes the spot of someone who is not there.
    unplaced = (who for who in party if who.player and not who.at)
    for who, spot in zip(unplaced, spare, strict=False):
        who.at = spot
    return natives


def _member(scene: AnyScene, placement: Placement, name: str) -> Combatant | None:
    """Whoever in the party an entry stands for: their own, or an ally's who has come along."""
    party: list[Combatant] = scene.fight.combatants
    if placement.character and (found := scene.world.character(placement.character)):
        stem, sheet = found
        own = (c for c in party if (c.sheet_id == sheet.id if c.sheet_id else c.sheet == stem))
        if who := next(own, None):
            return who
        name = fold(sheet.name)
    namesakes = (who for who in party if fold(who.kind) == name and who.side == placement.on_side)
    return next(namesakes, None)


def _set_up(scene: AnyScene, encounter: Encounter, natives: Entries) -> None:
    fight, game = scene.fight, scene.game
    written = game.turns.begin(encounter, scene.library)
    for field in [*_scenery(fight), "phase"]:
        setattr(fight, field, getattr(written, field))
    arrivals = encounters.cast(scene, natives, [])
    for who in arrivals:
        who.real_dice |= fight.types_dice(who)
    roster.enrol(scene, arrivals)
    game.joining.arrive(scene, list(fight.combatants))
    battles.calm(scene)


def _restore(scene: AnyScene, left: Left) -> None:
    fight, party = scene.fight, list(scene.fight.combatants)
    try:
        saved = convert(left.fight, type(fight), str_keys=True)
    except ValidationError as error:
        raise Refusal(f"its record is damaged ({error}). `afresh` does without it.") from None
    for field in _scenery(fight):
        setattr(fight, field, getattr(saved, field))
    for kind, number in saved.numbers.items():
        fight.numbers[kind] = max(number, fight.numbers.get(kind, 0))
    # Someone with a sheet may have joined the party elsewhere since.
    present = {key for who in party for key in who.accounts}
    natives = [who for who in saved.combatants if present.isdisjoint(who.accounts)]
    roster.check_room(len(party) + len(natives))
    _tell_apart(fight, party, natives)
    fight.combatants = sorted([*party, *natives], key=lambda who: who.id)
    roster.give_letters(fight, natives)
    try:
        scene.game.joining.arrive(scene, party)
    except Refusal:  # the place may have been changed in play, and lost their written positions
        for who in party:
            who.at = None
        scene.game.joining.arrive(scene, party)
    pass_time(scene, 0)  # the clock has run on for them too
    battles.calm(scene)


def _tell_apart(
    fight: Fight[Any], party: Sequence[Combatant], natives: Sequence[Combatant]
) -> None:
    """A name or a letter that has gone to one of the party meanwhile stays theirs."""
    ours, letters = {fold(who.name) for who in party}, {who.letter for who in party}
    taken = ours | {fold(who.name) for who in natives}
    for who in natives:
        who.letter = "" if who.letter in letters else who.letter
        if fold(who.name) in ours:
            kind = fold(who.kind)
            number = fight.numbers.get(kind, 1) + 1
            while f"{kind} {number}" in taken:
                number += 1
            who.name, fight.numbers[kind] = f"{who.kind} {number}", number
            taken.add(fold(who.name))
