import os
import shutil
import socket
import subprocess
import time
import uuid

import pytest

from tests.integrations.temporal.cluster import Cluster, free_port


@pytest.fixture(scope="package")
def address(tmp_path_factory):
    program = shutil.which("temporal")
    if program is None:
        missing = pytest.fail if os.environ.get("REQUIRE_TEMPORAL") else pytest.skip
        missing("No `temporal` command is on PATH. Install conda-forge's temporalio-cli.")
    port, home = free_port(), tmp_path_factory.mktemp("temporal")
    command = [program, "server", "start-dev", "--ip", "127.0.0.1", "--port", str(port), "--headless"]
    for kind in ("Read", "Write"):
        command += ["--dynamic-config-value", f"matching.numTaskqueue{kind}Partitions=1"]
    environment = {"HOME": str(home), "TEMPORAL_VERSION_CHECK_DISABLED": "1"}
    log = home / "log"
    with log.open("w") as out, subprocess.Popen(command, env=environment, stdout=out, stderr=out) as server:
        try:
            deadline = time.monotonic() + 60
            # It prints its address once the namespace exists.
            while not (f":{port}" in log.read_text() and _listens(port)):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield f"127.0.0.1:{port}"
        finally:
            server.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def cluster(address, project):
    return Cluster(address, uuid.uuid4().hex, project)
