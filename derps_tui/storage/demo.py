"""The sample campaigns."""

from pathlib import Path

from derps_tui.storage import files, paths
from derps_tui.storage.campaign import Campaign


def install(game: str) -> tuple[Campaign, Path]:
    """A campaign of its own for this game's demo, and its first encounter. Overwrites nothing."""
    sample = paths.shipped("saves") / game
    campaign = Campaign(paths.campaign_folder(f"demo-{game}"))
    first = files.toml_files(sample / "encounters")[0].relative_to(sample)
    if not (campaign.folder / first).exists():
        # The first encounter goes last: its presence says that the copy is whole.
        names = {path.relative_to(sample) for path in sample.rglob("*.toml")}
        for name in sorted(names, key=lambda name: name == first):
            if not (campaign.folder / name).exists():
                files.write(campaign.folder / name, files.read_bytes(sample / name))
    return campaign, campaign.folder / first
