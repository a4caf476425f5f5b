"""usage: seeds.py PARSER FOLDER LONGEST

Fills a folder with inputs to start from: real files, and made ones of the forms that they lack.
"""

import gzip
import hashlib
import io
import json
import os
import plistlib
import struct
import subprocess
import sys
import tempfile
import tomllib
import zipfile
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = [ROOT / name for name in ("games", "plugins", "host/templates", "tests")]
FOLDERS += [Path(name) for name in [os.environ.get("COPRA_SEEDS")] if name]
MANIFEST = b'format = 1\ngame = "a"\nrequires = ["b"]\n[libraries.linux-x86_64]\ngame = "lib/a.so"\n'


def files(*extensions):
    for folder in FOLDERS:
        for path in sorted(folder.rglob("*")):
            if path.suffix.lower()[1:] in extensions and path.is_file():
                yield path.read_bytes()


def parsed(parse, contents):
    for content in contents:
        try:
            yield parse(content)
        except Exception:  # noqa: BLE001, S112 - templates and broken samples are no seeds
            continue


def documents():
    return parsed(lambda content: tomllib.loads(content.decode()), files("toml"))


def actions_in(value):
    if isinstance(value, dict):
        yield from value.get("actions", [])
        value = list(value.values())
    for inner in value if isinstance(value, list) else []:
        yield from actions_in(inner)


def action():
    move = {"type": "move_by", "duration": 1, "by": [1, 2]}
    step = {"at": 1, "read": [0, 0, 0, 0], "kept": 1}
    resume = {"elapsed": 0.5, "steps": [step] * 4}
    animate = {"type": "animate", "frames": ["a", "b"], "delay": 0.2, "restore": True}
    inner = {"type": "repeat", "times": 2, "action": animate}
    made = [
        {"type": kind, "actions": [move, inner], "resume": resume}
        for kind in ("sequence", "spawn")
    ]
    found = [one for document in documents() for one in actions_in(document)]
    return (json.dumps(one).encode() for one in made + found)


def archive():
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w", method) as bundle:
            bundle.writestr("manifest.toml", MANIFEST)
            bundle.writestr("assets/é/a.txt", b"a" * 40)
        yield out.getvalue()


def library():
    source = (
        b'const char *a[] = {"copra.draw/1"}; const char *b(void) { return "sprite"; }'
    )
    with tempfile.TemporaryDirectory() as folder:
        flags = [
            "-shared",
            "-fPIC",
            "-s",
            "-Wl,-z,noseparate-code",
            "-o",
            f"{folder}/a.so",
        ]
        subprocess.run(["cc", *flags, "-xc", "-"], input=source, check=True)
        yield Path(folder, "a.so").read_bytes()


def small_tables(font):
    """A font's tables, with the large ones cut short so that the whole is quick to mutate."""
    for index in range(struct.unpack_from(">H", font, 4)[0]):
        tag, _, offset, length = struct.unpack_from(">4sIII", font, 12 + 16 * index)
        yield tag, font[offset : offset + min(length, 1500)]


def woff(font):
    tables = list(small_tables(font))
    start, directory, body = 44 + 20 * len(tables), b"", b""
    for tag, table in tables:
        stored = min(table, zlib.compress(table), key=len)
        directory += struct.pack(
            ">4sIIII", tag, start + len(body), len(stored), len(table), 0
        )
        body += stored
    return (
        struct.pack(">4s4sIH30x", b"wOFF", font[:4], start + len(body), len(tables))
        + directory
        + body
    )


def pvr():
    pixels = bytes(range(64))
    for form in (
        b"rgba\x08\x08\x08\x08",
        b"rgb\0\x05\x06\x05\0",
        b"la\0\0\x08\x08\0\0",
    ):
        yield (
            struct.pack("<4sI8s9I", b"PVR\3", 0, form, 0, 0, 4, 4, 1, 1, 1, 1, 0)
            + pixels
        )
    old = (
        struct.pack("<11I4sI", 52, 4, 4, 0, 0x8012, 64, 32, 0, 0, 0, 0, b"PVR!", 1)
        + pixels
    )
    yield from (old, gzip.compress(old))
    yield struct.pack(">4sHHII", b"CCZ!", 0, 2, 0, len(old)) + zlib.compress(old)


def grey_tiff():
    tags = {
        256: 2,
        257: 2,
        258: 8,
        259: 1,
        262: 1,
        273: 8,
        277: 2,
        278: 2,
        279: 8,
        338: 2,
    }
    entries = b"".join(
        struct.pack("<HHII", tag, 3, 1, value) for tag, value in tags.items()
    )
    return (
        b"II*\0\x10\0\0\0"
        + bytes(range(8))
        + struct.pack("<H", len(tags))
        + entries
        + bytes(4)
    )


def binary_plist(content):
    return plistlib.dumps(plistlib.loads(content), fmt=plistlib.FMT_BINARY)


def markup():
    yield "[b]a[i]é[/b][/i][img=3x4]a.png[/img][url='[lb]']字[/url][br][rb]".encode()
    for content in files("toml", "ftl"):
        yield from (line for line in content.splitlines() if b"[/" in line)


SAVED = {"a": 1, "b": [0.5, {"$float": "inf"}, {"$bytes": "AAE="}], "c": {"$$d": "é"}}
RECORDED = (
    b'{"format":1,"seed":7,"game":"a","size":[9,9],"exact":true}\n{"frame":1,"dt":0.1,"resize":[[2,2]],'
    b'"outside":{"a.b":[{"value":1},null,{"encoded":"0900000000"}]},"state":"1-2-3"}\n'
)
SEEDS = {
    "wire": lambda: [
        b"\x0a\x12\0\0\0\x07\x04\0\0\0type\x07\x04\0\0\0list",
        b"\x09\x05\0\0\0\x04\0\0\0\0",
    ],
    "toml": lambda: files("toml"),
    "json": lambda: (json.dumps(document).encode() for document in documents()),
    "settings": lambda: [MANIFEST, b"window.size=[1,2]\n../a\\b", *files("toml")],
    "action": action,
    "recording": lambda: [RECORDED, *files("jsonl")],
    "archive": archive,
    "library": library,
    "shader": lambda: files("wgsl"),
    "wgsl": lambda: files("wgsl"),
    "bmfont": lambda: files("fnt"),
    "font": lambda: [*files("ttf", "otf", "woff"), *map(woff, files("ttf"))],
    "audio": lambda: files("wav", "ogg", "mp3", "flac"),
    "plist": lambda: [*files("plist"), *parsed(binary_plist, files("plist"))],
    "image": lambda: [
        *pvr(),
        grey_tiff(),
        *files("png", "jpg", "pvr", "ccz", "tga", "bmp", "webp"),
    ],
    "markup": markup,
    "ftl": lambda: files("ftl"),
    "tmx": lambda: files("tmx", "tsx", "tx"),
    "storage": lambda: [json.dumps({"format": 1, "values": SAVED}).encode()],
}

if __name__ == "__main__":
    parser, folder, longest = sys.argv[1:]
    for seed in SEEDS[parser]():
        seed = seed[: int(longest)]
        Path(folder, hashlib.sha256(seed).hexdigest()[:16]).write_bytes(seed)
