"""A script that runs a program, and ends it and all its descendants once a socket closes.

The socket closes however its owner ends, so not even `kill -9` or a notebook's restart leaves a process behind. Over it
go two lines: an empty one once the program has started, or else why it could not; and later its exit code.
"""

import ctypes
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress

PR_SET_CHILD_SUBREAPER = 36


def keep(owner: socket.socket, command: list[str]) -> None:
    def tell(news: object) -> None:
        with suppress(OSError):
            owner.sendall(f"{news}\n".encode())

    if sys.platform == "linux":  # an orphan, even one that left its process group, then becomes our child
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        program = subprocess.Popen(command, start_new_session=True)
    except OSError as error:
        return tell(error.strerror or error)
    tell("")
    threading.Thread(target=lambda: tell(program.wait()), daemon=True).start()
    with suppress(OSError):
        owner.recv(1)

    import psutil

    descendants = psutil.Process().children(recursive=True)
    with suppress(OSError):
        os.killpg(program.pid, signal.SIGKILL)
    while descendants:
        for process in descendants:
            with suppress(psutil.Error):
                process.kill()
        psutil.wait_procs(descendants, 1)
        descendants = [process for process in psutil.Process().children(recursive=True) if process not in descendants]


if __name__ == "__main__":
    keep(socket.socket(fileno=int(sys.argv[1])), sys.argv[2:])
