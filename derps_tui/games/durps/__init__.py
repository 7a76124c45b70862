"""DURPS: skill ranks, a d6, and fighters who pair off.

Skill System
    Combat Skills, Utility Skills      character/skills.py
    Skill Tests                        rules/skill_tests.py, rules/combat.py
    Reroll/Replacing Abilities         rules/skill_tests.py, rules/combat.py
Character Creation
    Starting Skills                    character/creation.py
    Vitality                           rules/harm.py
    Motivation and History             character/creation.py
    Progression                        character/creation.py
    Character Defeat                   rules/harm.py, tables/library.py
Combat
    Mobility Phase                     rules/mobility.py, rules/rounds.py
    Combat Phase                       rules/combat.py
    Support, Flee                      rules/rounds.py, rules/combat.py
    Recovery                           rules/harm.py, character/creation.py
The three Copypastas                   tables/channels.py
"""

from msgspec import Struct

from derps_tui.core.about import About


class SkillSettings(Struct, kw_only=True):
    utility_skills: list[str] | dict[str, str] = {}
    skill_descriptions: dict[str, str] = {}  # by code or name, in place of ours
    former_skills: dict[str, str] = {}  # name to code: what sheets may still say


ABOUT = About(
    id="durps",
    title="DURPS",
    full_title="DURPS, the role-playing system for Discord",
    line="Skill ranks and a d6; fighters pair off, and three wounds defeat.",
    credit="DURPS is a free system from the official DURPS Discord server.",
    link="https://techhenzy.com/durps/",
    house_rules={"attackers_can_be_attacked": "Only the attacked are safe from others."},
    settings_type=SkillSettings,
)
