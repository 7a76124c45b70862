"""The sample campaigns: a fight for each game, and a short adventure."""

from pathlib import Path

from derps_tui.storage import files, paths
from derps_tui.storage.campaign import Campaign

ADVENTURE = "adventure"  # the other demos are named for their games


def install(name: str) -> tuple[Campaign, Path]:
    """A campaign of its own for this demo, and its first encounter. Overwrites nothing."""
    sample = paths.shipped("saves") / name
    campaign = Campaign(paths.campaign_folder(f"demo-{name}"))
    first = files.toml_files(sample / "encounters")[0].relative_to(sample)
    if not (campaign.folder / first).exists():
        # The first encounter goes last: its presence says that the copy is whole.
        parts = {path.relative_to(sample) for path in sample.rglob("*") if path.is_file()}
        for part in sorted(parts, key=lambda part: part == first):
            if not (campaign.folder / part).exists():
                files.write(campaign.folder / part, files.read_bytes(sample / part))
    return campaign, campaign.folder / first
