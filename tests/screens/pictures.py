"""Makes the manual's screenshots from the running app: `python -m tests.screens.pictures`"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from derps_tui.ui.app import DerpsApp
from tests.screens.tour import TOUR, demo_shell

PICTURES = Path(__file__).parents[2] / "docs/pictures"
SHOWN = {"tracker": (140, 45), "characters": (80, 24), "durps": (80, 24), "derp": (80, 24)}


async def picture(screen):
    game, keys = TOUR[screen]
    app = DerpsApp(demo_shell(game))
    async with app.run_test(size=SHOWN[screen]) as pilot:
        await pilot.press(*keys)
        svg = app.export_screenshot(title="derps")
    # The picture loads nothing: it uses whichever monospaced font the reader has.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    return svg.replace("Fira Code, monospace", "Menlo, DejaVu Sans Mono, Consolas, monospace")


def main():
    PICTURES.mkdir(exist_ok=True)
    for screen in SHOWN:
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(
                COLORTERM="truecolor", HOME=home, XDG_DATA_HOME=home, XDG_CONFIG_HOME=home
            )
            (PICTURES / f"{screen}.svg").write_text(asyncio.run(picture(screen)), encoding="utf-8")


if __name__ == "__main__":
    main()
