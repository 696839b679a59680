"""`python watched.py LOG PORT ARGS` runs the command, and logs each look-up and connection.

All but those for PORT on loopback are refused before they happen.
"""

import json
import runpy
import sys
from pathlib import Path


def watch(log, port):
    def hook(event, args):
        if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
            target = args[1]
        elif event == "socket.getaddrinfo":
            target = args[:2]
        elif event in ("socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo"):
            target = (args[0], None)
        else:
            return
        if isinstance(target, tuple):
            with log.open("a") as file:
                print(json.dumps(target[:2], default=repr), file=file)
            if target[:2] != ("127.0.0.1", port):
                raise OSError(f"refused by the test: {target}")

    sys.addaudithook(hook)


if __name__ == "__main__":
    watch(Path(sys.argv.pop(1)), int(sys.argv.pop(1)))
    runpy.run_module("consensus", run_name="__main__")
