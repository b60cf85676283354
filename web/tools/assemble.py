"""Writes web/dist/ round the compiled game. web/build runs it, from the top of the repository.

All that the game loads is in one folder, named after a hash of the whole site. So a page can never get
files of two releases, whatever a cache has kept.
"""

import base64
import gzip
import hashlib
import html
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import levels
import reorder

SOURCE, PICTURES, DIST = Path("web/src"), Path("web/pictures"), Path("web/dist")
WASM = "wasm32-unknown-unknown"
# These keep their addresses from one release to the next.
AT_THE_TOP = ["index.html", "service-worker.js", "manifest.webmanifest"]
# index.html is left out, so that a host can edit it.
WORTH_COMPRESSING = (".wasm", ".js", ".css", ".txt")
# Debian's wasm-opt does not assume what rustc does.
FEATURES = "bulk-memory multivalue mutable-globals nontrapping-float-to-int reference-types sign-ext"
# Inlining makes the file smaller, but the download larger.
OPTIMISE = "-O2 --shrink-level=2 --one-caller-inline-max-function-size=0 --low-memory-unused"


def output_of(*command: str | Path, given: bytes = b"") -> bytes:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


def shrunk(game: Path) -> bytes:
    options = [f"--enable-{name}" for name in FEATURES.split()] + OPTIMISE.split()
    optimised = game.with_suffix(".opt.wasm")
    output_of("wasm-opt", *options, game, "--output", optimised)
    return reorder.reordered(optimised.read_bytes())


def without_comments(code: bytes) -> bytes:
    """Also without indents. It takes only the comments that start a line, so it cannot cut a string."""
    return re.sub(rb"(?m)^[ \t]*(//.*|/\*(?s:.*?)\*/)?", b"", code)


def filled(template: bytes, **values: object) -> bytes:
    """Replaces each {{name}}."""
    return re.sub(r"{{(\w+)}}", lambda blank: str(values[blank[1]]), template.decode()).encode()


def integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def site(game: bytes, loader: Path, is_quick: bool) -> dict[str, bytes]:
    address, relay = os.environ.get("HULLDOWN_URL", ""), os.environ.get("HULLDOWN_RELAY", "")
    if address and not re.match(r"https?://[^/?#]+[^?#]*$", address):
        sys.exit(f"HULLDOWN_URL is {address!r}. It must be the page's folder, such as https://example.com/tanks/")
    sources = sorted(file for file in SOURCE.iterdir() if file.suffix in (".js", ".css") or file.name in AT_THE_TOP)
    own = {file.name: without_comments(file.read_bytes()) for file in [*sources, loader]}
    top = {name: own.pop(name) for name in AT_THE_TOP}
    modules = [name for name in own if name.endswith(".js") and name != loader.name]
    own |= {"hulldown.wasm": game, **levels.archives(1 if is_quick else 19)}
    top |= {file.name: file.read_bytes() for file in [Path("assets/icon.png"), *sorted(PICTURES.glob("*.*"))]}
    top["licences.txt"] = b"".join(Path(name).read_bytes() for name in ["NOTICE.md", "LICENSE-MIT", "LICENSE-APACHE"])

    release = "release-" + hashlib.sha256(b"".join([*own.values(), *top.values()])).hexdigest()[:12]
    files = top | {f"{release}/{name}": content for name, content in own.items()}
    not_checked = ["index.html", "service-worker.js", "preview.jpg"]
    checked = {name: integrity(content) for name, content in files.items() if name not in not_checked}
    files["service-worker.js"] = filled(top["service-worker.js"], release=release, files=json.dumps(checked))
    files["index.html"] = filled(
        top["index.html"],
        release=release,
        address=html.escape(address and address.rstrip("/") + "/"),
        relay=html.escape(relay),
        # A server that compresses does not say how long the file really is, and the progress bar must know.
        wasm_bytes=len(game),
        modules="".join(f'<link rel="modulepreload" href="{release}/{name}">' for name in modules),
    )
    return files


def compress() -> None:
    originals = [file for file in DIST.rglob("*") if file.is_file()]
    for file in originals:
        if file.suffix in WORTH_COMPRESSING:
            output_of("brotli", "--best", file)
            output_of("zopfli", "--i10", file)

    def sent(ending: str) -> int:
        copies = ((file.with_name(file.name + ending), file) for file in originals)
        return sum((copy if copy.exists() else file).stat().st_size for copy, file in copies) // 1000

    plain = sum(len(gzip.compress(file.read_bytes(), 6)) for file in originals) // 1000
    print(f"Wrote web/dist: {sent('.br')} KB by Brotli, {sent('.gz')} KB by gzip, {plain} KB if a host gzips it itself")


def main() -> None:
    profile_folder = sys.argv[1]
    is_quick = profile_folder == "debug"
    cargo = json.loads(output_of("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", WASM))
    # The loader comes from the locked miniquad, so that the two cannot drift apart.
    miniquad = next(Path(crate["manifest_path"]).parent for crate in cargo["packages"] if crate["name"] == "miniquad")
    game = Path(cargo["target_directory"], WASM, profile_folder, "hulldown.wasm")
    files = site(game.read_bytes() if is_quick else shrunk(game), miniquad / "js/gl.js", is_quick)

    shutil.rmtree(DIST, ignore_errors=True)
    for name, content in files.items():
        (DIST / name).parent.mkdir(parents=True, exist_ok=True)
        (DIST / name).write_bytes(content)
    if not is_quick:
        compress()


if __name__ == "__main__":
    main()
