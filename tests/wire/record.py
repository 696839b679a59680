"""Records the cassettes.

python -m tests.wire.record          the wire formats and company set-ups, against the scripted server
python -m tests.wire.record local    a whole run of the example on the real local model
"""

import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.isolation import isolate
from tests.support.script import Script
from tests.support.server import ScriptedServer
from tests.wire import company, hosted, local
from tests.wire.tape import recording


def record_hosted(monkeypatch, folder):
    isolate(monkeypatch, folder)
    for provider in hosted.MODELS:
        script = Script()
        hosted.script_exchanges(script)
        path = hosted.cassette_of(provider)
        source = f"scripted replies from a loopback server in the {provider} format; no real model"
        with (
            ScriptedServer(script) as server,
            recording(path, source=source, command="python -m tests.wire.record"),
        ):
            for name, value in server.environment().items():
                monkeypatch.setenv(name, value)
            asyncio.run(hosted.ask(provider, *hosted.EXCHANGES))
        print(f"{path.name}: {len(script.calls)} requests")
    for name in company.SETUPS:
        script = Script()
        company.script_exchanges(script)
        path = company.cassette_of(name)
        source = f"scripted replies from a loopback server to the {name} set-up; no real model or sign-in"
        with (
            pytest.MonkeyPatch.context() as patch,
            ScriptedServer(script) as server,
            recording(path, source=source, command="python -m tests.wire.record"),
        ):
            asyncio.run(hosted.ask_model(company.set_up(name, server, patch), *company.CASES))
        print(f"{path.name}: {len(script.calls)} requests")


def main():
    recorders = {"hosted": record_hosted, "local": local.record}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", nargs="?", choices=recorders, default="hosted")
    recorder = recorders[parser.parse_args().what]
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        recorder(monkeypatch, Path(folder))


if __name__ == "__main__":
    main()
