"""One side of a pair or of a skill test, for a player whose moderator keeps the other."""

from derps_tui.core.dice import Roll
from derps_tui.core.log import Objection, Preview, plain, total, words
from derps_tui.core.scene import Last
from derps_tui.core.text import fold
from derps_tui.games.durps.rules.combat import throw_for
from derps_tui.games.durps.rules.state import SKILLS_AT, DurpsScene, Fighter


def skill_names(scene: DurpsScene, who: Fighter) -> dict[str, str]:
    """By code: the campaign's, and those that their sheet brought from another."""
    carried: dict[str, str] = getattr(scene.world.sheet_for(who), "homebrew", {})
    return carried | scene.library.skills.names


def _roll(scene: DurpsScene, who: Fighter, code: str, extra: int) -> Roll:
    if who.state in ("defeated", "dead"):
        scene.forbid("{} is {}.", who, plain(who.state))
    return Roll(6, throw_for(who, code, extra).modifiers)


def _preview(scene: DurpsScene, who: Fighter, code: str, extra: int) -> Preview:
    roll = _roll(scene, who, code, extra)
    return Preview(words("{} rolls {}", who, plain(code)), total(who, roll))


def _tell(scene: DurpsScene, who: Fighter, code: str, extra: int, purpose: str) -> None:
    roll = _roll(scene, who, code, extra)
    face = scene.answers.die(6, who, f"for {code}")
    scene.last, scene.fight.latest = Last(totals=[face + roll.bonus]), None
    scene.say("{} rolls {}: {}", who, plain(purpose), total(who, roll, face))


def preview_blow(scene: DurpsScene, who: Fighter, range: str, extra: int) -> Preview:
    return _preview(scene, who, SKILLS_AT[range][0], extra)


def attack(scene: DurpsScene, who: Fighter, range: str, extra: int) -> None:
    _tell(scene, who, SKILLS_AT[range][0], extra, "to attack")


def defend(scene: DurpsScene, who: Fighter, range: str, extra: int) -> None:
    _tell(scene, who, SKILLS_AT[range][1], extra, "to defend")


def _tested(scene: DurpsScene, who: Fighter, skill: str, using: str | None) -> str:
    if using:
        raise Objection("`using` is the opponent's skill. Say who: against WHO")
    names = skill_names(scene, who)
    held = (code for code in who.skills if fold(skill) in map(fold, (code, names.get(code, code))))
    return next(held, None) or scene.library.skills.code(skill)


def preview_test(
    scene: DurpsScene, who: Fighter, skill: str, using: str | None, extra: int
) -> Preview:
    return _preview(scene, who, _tested(scene, who, skill, using), extra)


def test(scene: DurpsScene, who: Fighter, skill: str, using: str | None, extra: int) -> None:
    _tell(scene, who, _tested(scene, who, skill, using), extra, "a test")
