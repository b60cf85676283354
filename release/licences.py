"""Prints the licences of the crates that the game is built from, given `cargo metadata` on standard input."""

import json
import re
import sys
from pathlib import Path

cargo = json.load(sys.stdin)
packages = {package["id"]: package for package in cargo["packages"]}
needs = {node["id"]: node["deps"] for node in cargo["resolve"]["nodes"]}

used, unvisited = set(), [cargo["resolve"]["root"]]
while unvisited:
    for need in needs[unvisited.pop()]:
        if need["pkg"] not in used and any(way["kind"] != "dev" for way in need["dep_kinds"]):
            used.add(need["pkg"])
            unvisited.append(need["pkg"])

print("Hull Down is built from Rust's standard library (MIT OR Apache-2.0) and these crates.\n")
users = {}
for package in sorted((packages[key] for key in used), key=lambda package: package["name"]):
    name = f"{package['name']} {package['version']}"
    print(f"{name}: {package['license']}. {', '.join(package['authors'])} {package['repository'] or ''}".rstrip())
    for file in sorted(Path(package["manifest_path"]).parent.iterdir()):
        if file.is_file() and re.match(r"(un)?licen[cs]e|copying|copyright|notice", file.name, re.I):
            users.setdefault(file.read_text(errors="replace").strip(), []).append(name)
for text, names in users.items():
    print(f"\n{'=' * 80}\n{', '.join(names)}\n{'=' * 80}\n\n{text}")
