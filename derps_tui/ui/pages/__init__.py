"""One module for each screen. `pages.NAME` imports it when first used, to keep start-up quick."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from derps_tui.ui.pages import (  # noqa: F401
        adventure,
        builder,
        characters,
        combatant,
        encounters,
        ending,
        export,
        fights,
        forecast,
        history,
        home,
        inventory,
        journal,
        notes,
        panels,
        pasted,
        prose,
        referee_tracker,
        results,
        settings,
        solo,
        story,
        table,
        table_results,
        tables,
        wide_tracker,
        wizard,
    )
else:

    def __getattr__(name: str) -> ModuleType:
        if name.startswith("_"):
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
