"""A contest entry that shares no code with tsurolab: `entry.py FOLDER SIZE [FAULT [MOVE]]`.

It plays without suicide, and knows no pass unless FAULT is "passes". It logs its dialogue in FOLDER, and commits FAULT
at its move number MOVE.
"""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

stacks = {}


def log(line):
    with (folder / f"{os.getpid()}.log").open("a") as file:
        print(line, file=file)
    return line


def seen(cell, colour):
    count = 0
    for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1)):
        ray = ((cell[0] + step * dx, cell[1] + step * dy) for step in span)
        count += next((stacks[other][0] == colour for other in ray if other in stacks), False)
    return count


def place(name, colour):
    if (name, fault) != ("pass", "passes"):
        stacks[CELLS[name]] = colour, seen(CELLS[name], colour)


def best(colour):
    def worth(name):
        cell = CELLS[name]
        (owner, height), mine = stacks.get(cell, (None, 0)), seen(cell, colour)
        return mine > height and mine >= seen(cell, 1 - colour), owner != colour, height, seen(cell, 1 - colour)

    name = max(CELLS, key=worth)
    return "pass" if fault == "passes" and not worth(name)[0] else name


def misbehave():
    sleeper = [sys.executable, "-c", "import time; time.sleep(600)"]
    if fault in ("hang", "crash"):  # one child stays in the process group and holds the pipes, and one leaves it
        for alone in (False, True):
            (folder / f"{subprocess.Popen(sleeper, start_new_session=alone).pid}.log").touch()
    if fault == "hang":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        (folder / "hanging").touch()
        time.sleep(600)
    if fault == "signal":
        os.kill(os.getpid(), signal.SIGKILL)
    while fault in ("flood", "blank", "log"):
        os.write(2 if fault == "log" else 1, (b"\n" if fault == "blank" else b"x") * 50_000)
    if fault in ("illegal", "bytes"):
        os.write(1, f"{chr(64 + size)}{size}\n".encode() if fault == "illegal" else b"\xff\x00\n")
        time.sleep(600)
    sys.exit({"crash": "out of cheese", "exit": 0}[fault])


if __name__ == "__main__":
    folder, size = Path(sys.argv[1]), int(sys.argv[2])
    fault, at = "".join(sys.argv[3:4]), int("".join(sys.argv[4:5]) or 1)
    span = range(1, 2 * size)
    CELLS = {f"{chr(64 + x)}{y}": (x, y) for x in span for y in span if abs(x - y) < size}
    stacks[size, size] = None, 2
    log(" ".join(sys.argv[5:]))
    for colour in (0, 1):
        stacks[CELLS[log(input())]] = colour, 1
    line = log(input())
    me, moves = int(line != "Start"), 0
    while line != "Quit":
        if line != "Start":
            place(line, 1 - me)
        moves += 1
        if fault == "slow":
            time.sleep(0.4)
        elif fault not in ("", "passes") and moves == at:
            misbehave()
        place(move := best(me), me)
        print("thinking", file=sys.stderr)
        print(log(move), end="\r\n", flush=True)
        line = log(input())
