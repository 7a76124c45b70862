"""DeRP's rolls outside a fight: a scene with no pressure, which settles itself on leaving."""

from derps_tui.core.errors import Refusal
from derps_tui.core.menu import Offer
from derps_tui.games.derp.keys import test_menu
from derps_tui.play import interludes
from derps_tui.ui.pages.tracker import Tracker
from derps_tui.ui.prompt import Prompt
from derps_tui.ui.shell import Shell


class Interlude(Tracker):
    def __init__(self, shell: Shell, name: str) -> None:
        session = interludes.begin(shell.campaign, name, shell.preferences.real_dice)
        session.seed = shell.seed
        super().__init__(shell, session)
        if (who := session.fight.combatants[0]).standing:
            self.prompts.append(Prompt(test_menu(session.scene(), who)))

    def offers(self) -> list[Offer]:
        return [Offer("escape", "leave and settle", self.shell.back, bar=True), *super().offers()]

    def close(self) -> None:
        super().close()
        try:
            interludes.wind_up(self.session)
        except Refusal as error:
            self.session.warnings.append(str(error))
        if self.session.warnings:
            self.shell.warn(" ".join(self.session.warnings))
