"""usage: bench_editor.py COPRA SAMPLE NODES

The measurements of `scripts/bench editor`. docs/performance.md has the method.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

SIZE = (1440, 900)
SAMPLES = 21
IDLE_SECONDS = 20


class Editor:
    """`copra edit --headless --control`, with no preferences from an earlier run."""

    def __init__(self, copra: str, project: Path, *flags: str) -> None:
        data = tempfile.mkdtemp(dir=project.parent)
        size = f"--size={SIZE[0]}x{SIZE[1]}"
        self.process = subprocess.Popen(
            [copra, "edit", project, "--headless", "--control", size, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "XDG_DATA_HOME": data},
        )

    def ask(self, kind: str, **keys: object) -> Any:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(json.dumps({"type": kind, **keys}).encode() + b"\n")
        self.process.stdin.flush()
        reply = json.loads(self.process.stdout.readline())
        if "error" in reply:
            sys.exit(f"error: {kind}: {reply['error']}")
        return reply["ok"]

    def move_mouse(self, x: float, y: float) -> None:
        self.ask("input", input={"type": "mouse", "position": [x, SIZE[1] - y]})

    def frame_and_stage(self) -> None:
        """Runs a frame, and waits until the stage has sent back the nodes that it changed."""
        self.ask("step", frames=1)
        self.ask("stage", request={"type": "status"})

    def median_ms(self, action: Callable[[int], object]) -> float:
        times = []
        for sample in range(SAMPLES):
            self.ask("settle")
            began = time.perf_counter()
            action(sample)
            self.frame_and_stage()
            times.append(time.perf_counter() - began)
        return round(1e3 * statistics.median(times), 2)

    def close(self) -> None:
        self.process.communicate()


def opening(copra: str, project: Path) -> float:
    times = []
    for _ in range(5):
        began = time.perf_counter()
        editor = Editor(copra, project)
        editor.ask("settle")
        times.append(time.perf_counter() - began)
        stage = editor.ask("stage")
        problems = [
            entry for entry in editor.ask("console") if entry["level"] == "error"
        ]
        if stage["state"] != "ready" or stage["nodes"] < 2 or problems:
            sys.exit(f"error: the sample did not open: {stage} {problems}")
        editor.close()
    return round(statistics.median(times), 3)


def editing(copra: str, project: Path, nodes: int) -> dict[str, float]:
    (project / "assets").mkdir(parents=True)
    (project / "config.toml").write_text('[game]\nscene = "assets/main.toml"\n')
    tables = [
        f'[[nodes]]\nname = "n{i}"\nposition = [{i % 100 * 8}, {i // 100 * 4.5}]\nsize = [6, 3]\n'
        f'color = [200, {i % 256}, 40]\ncomponents = [{{ type = "color_layer" }}]\n'
        for i in range(nodes)
    ]
    (project / "assets/main.toml").write_text("\n".join(["format = 1\n", *tables]))
    editor, node = Editor(copra, project, "--set=render.backend=noop"), f"n{nodes // 2}"
    editor.ask("settle")
    editor.ask("select", nodes=[node])
    edit = editor.median_ms(
        lambda at: editor.ask(
            "set", node=node, property="position", value=[300 + at, 200]
        )
    )

    editor.ask("settle")
    view, place = editor.ask("view"), editor.ask("get", node=node, property="position")
    left, top, width, height = view["rect"]
    x = left + width / 2 + (place[0] - view["center"][0]) * view["zoom"]
    y = top + height / 2 - (place[1] - view["center"][1]) * view["zoom"]
    editor.move_mouse(x, y)
    editor.ask("step", frames=1)
    editor.ask("input", input={"type": "key", "key": "mouse_left", "down": True})
    drag = editor.median_ms(lambda at: editor.move_mouse(x + 20 + 4 * at, y))
    shown = editor.ask(
        "stage", request={"type": "get", "node": node, "property": "position"}
    )
    if shown == place:
        sys.exit("error: the drag did not move the node")
    editor.close()
    return {"drag_frame_ms": drag, "edit_ms": edit}


def ticks(process: int) -> int:
    """The processor time of a process and of its children."""
    fields = Path(f"/proc/{process}/stat").read_text().rsplit(")", 1)[1].split()
    lists = Path(f"/proc/{process}/task").glob("*/children")
    children = [int(child) for file in lists for child in file.read_text().split()]
    return int(fields[11]) + int(fields[12]) + sum(ticks(child) for child in children)


def idling(copra: str, project: Path) -> float:
    server = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1600x1000x24",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(
        server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as screen:
        assert screen.stdout
        display = ":" + screen.stdout.readline().decode().strip()
        own = {
            "DISPLAY": display,
            "XDG_DATA_HOME": tempfile.mkdtemp(dir=project.parent),
        }
        environment = {
            k: v for k, v in os.environ.items() if not k.startswith("WAYLAND")
        } | own
        with subprocess.Popen([copra, "edit", project], env=environment) as editor:
            try:
                time.sleep(10)
                before = ticks(editor.pid)
                time.sleep(IDLE_SECONDS)
                used = (ticks(editor.pid) - before) / os.sysconf("SC_CLK_TCK")
                if editor.poll() is not None:
                    sys.exit("error: the editor has ended")
            finally:
                editor.terminate()
                editor.wait()
                screen.terminate()
    return round(100 * used / IDLE_SECONDS, 2)


def main() -> None:
    copra, sample, nodes = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
    with tempfile.TemporaryDirectory() as scratch:
        # The copy's code is older than any library, so the editor builds nothing.
        project = Path(shutil.copytree(sample, Path(scratch, sample.name)))
        for file in project.rglob("*"):
            os.utime(file, (1, 1))
        figures = {
            "open_s": opening(copra, project),
            **editing(copra, Path(scratch, "large"), nodes),
            "idle_percent": idling(copra, project),
        }
    print(json.dumps({"peer": "copra", "workload": "editor", "n": nodes, **figures}))


if __name__ == "__main__":
    main()
