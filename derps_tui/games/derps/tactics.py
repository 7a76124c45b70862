"""How the app plays a turn. It only chooses: the rules do the rest."""

from derps_tui.core.questions import Answer, Answers, Question
from derps_tui.games.derps.attacks import hexes_between, strike
from derps_tui.games.derps.harm import can_be_woken, wake
from derps_tui.games.derps.manoeuvres import manoeuvre
from derps_tui.games.derps.sizing_up import HOPELESS, POOR_CHANCE, opponents, size_up
from derps_tui.games.derps.state import DerpsScene, Fighter
from derps_tui.games.derps.turns import pass_turn


def play_turn(scene: DerpsScene, who: Fighter | None) -> None:
    assert who
    if scene.fight.phase == "move":
        manoeuvre(scene, who)
    elif not who.fate:
        _act(scene, who)
    else:
        answers = scene.answers
        scene.answers = _PicksOwnFate(answers, who)
        try:
            _act(scene, who)
        finally:
            scene.answers = answers


def _act(scene: DerpsScene, who: Fighter) -> None:
    fight, best, target = scene.fight, HOPELESS, who
    for foe in opponents(fight, who):
        prospect = size_up(scene, who, foe, hexes_between(who, foe) if fight.map else None)
        if prospect.worth > best.worth:
            best, target = prospect, foe
    if fight.second_blow != who.id:
        if sleeper := _worth_waking(scene, who, best.chance < POOR_CHANCE):
            wake(scene, who, sleeper)
            return
        if who.levels:
            from derps_tui.games.derps.fantasy.tactics import try_a_spell

            if try_a_spell(scene, who, best):
                return
    if best.blow:
        strike(scene, who, target, best.blow)
    else:
        pass_turn(scene, who, None)


def _worth_waking(scene: DerpsScene, who: Fighter, idle: bool) -> Fighter | None:
    """A sleeper at least as strong as the waker; or any friend, with nothing better to do."""
    best = None
    for friend in scene.fight.combatants:
        if not (friend.marks or (idle and friend.state == "unconscious")):
            continue
        at_hand = friend.side == who.side and friend.at == who.at and can_be_woken(friend)
        if at_hand and (idle or friend.strength >= who.strength):
            best = friend if not best or friend.strength > best.strength else best
    return best


class _PicksOwnFate(Answers):
    """Whoever the app plays takes their best stored die, with nobody asked."""

    def __init__(self, answers: Answers, who: Fighter) -> None:
        self._answers, self._who = answers, who

    def ask(self, question: Question) -> Answer:
        if question.faces and question.owner == self._who.id:
            return max(question.faces)
        return self._answers.ask(question)
