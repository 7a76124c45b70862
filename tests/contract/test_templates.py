"""A template is public, so nothing may be formatted into one before it is given."""

import ast
from pathlib import Path

import derps_tui

FOLDERS = [Path(derps_tui.__file__).parent, Path(__file__).with_name("tiny")]
TAKERS = {"say", "forbid", "words", "Objection", "AgainstRules"}
# They hand on the template that they were given, or make one of `{}` and commas.
PLUMBING = {"core/log.py", "core/scene.py"}


def is_literal(node):
    if isinstance(node, ast.IfExp):
        return is_literal(node.body) and is_literal(node.orelse)
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def takes_template(call, imported):
    """Line mode has a `say` of its own, which is not a scene's."""
    if isinstance(called := call.func, ast.Attribute):
        return called.attr in TAKERS and ast.unparse(called.value).endswith(("scene", "log"))
    return isinstance(called, ast.Name) and called.id in TAKERS & imported


def calls():
    for folder in FOLDERS:
        for path in sorted(folder.rglob("*.py")):
            if (name := path.relative_to(folder).as_posix()) not in PLUMBING:
                nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
                imported = {node.name for node in nodes if isinstance(node, ast.alias)}
                for node in nodes:
                    if isinstance(node, ast.Call) and takes_template(node, imported):
                        yield f"{name}:{node.lineno}", node


def test_every_template_is_a_string_literal():
    found = list(calls())
    assert len(found) > 100
    assert [place for place, call in found if not (call.args and is_literal(call.args[0]))] == []


def test_a_template_has_a_place_for_each_value():
    assert [
        place
        for place, call in calls()
        if isinstance(template := call.args[0], ast.Constant)
        and not any(isinstance(value, ast.Starred) for value in call.args)
        and template.value.count("{}") != len(call.args) - 1
    ] == []
