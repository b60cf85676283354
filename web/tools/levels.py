"""Cuts levels/ into the two archives that src/level/stock/sent.rs reads.

An archive is each file's path and content, each after its length, and all of it in one zstd frame.
"""

import json
import re
import subprocess
from pathlib import Path

LEVELS = Path("levels")
# The first of `BACKDROPS` in src/app/game/moves.rs, which the bot plays behind the title.
BACKDROP = LEVELS / "02-short-fuse.tmx"


def with_its_files(file: Path) -> set[Path]:
    if file.suffix == ".png":
        return {file.resolve()}
    named = re.findall(r'"([^"]+\.(?:tsx|tx|png))"', file.read_text(encoding="utf-8"))
    return {file.resolve()}.union(*(with_its_files(file.parent / name) for name in named))


def heading(map_file: bytes) -> bytes:
    """A map's own properties, which are all that a list of missions reads."""
    return map_file[: map_file.index(b"<tileset")] + b"</map>"


def archive(files: dict[Path, bytes], effort: int) -> bytes:
    fields = []
    # Files of one kind compress better together.
    for file in sorted(files, key=lambda file: (file.suffix, file)):
        fields += [file.relative_to(LEVELS).as_posix().encode(), files[file]]
    whole = b"".join(len(field).to_bytes(4, "little") + field for field in fields)
    command = ["zstd", f"-{effort}", "--no-check", f"--stream-size={len(whole)}"]
    return subprocess.run(command, input=whole, stdout=subprocess.PIPE, check=True).stdout


def archives(effort: int) -> dict[str, bytes]:
    sprites = json.loads(Path("assets/sprites.json").read_text(encoding="utf-8"))
    needed = with_its_files(BACKDROP) | {Path(sprite["sheet"]).resolve() for sprite in sprites.values()}
    title, rest = {}, {}
    for file in filter(Path.is_file, LEVELS.rglob("*")):
        # The list of trials holds their solutions.
        is_needed = file.resolve() in needed or file.suffix == ".replay"
        (title if is_needed else rest)[file] = file.read_bytes()
        if not is_needed and file.suffix == ".tmx" and file.parent in (LEVELS, LEVELS / "trials"):
            title[file] = heading(rest[file])
    return {"title.levels": archive(title, effort), "rest.levels": archive(rest, effort)}
