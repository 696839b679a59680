"""Look-ups under the schema that bounds a small model. The script stands in for the model's server."""

import json
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from jsonschema import validate

from consensus.core.replies import WITH_LOOKUPS
from consensus.llm.backends.local.backend import LocalBackend
from consensus.llm.backends.local.schema import bounded, choices
from consensus.llm.schema import schema_of
from tests.support.project import seat
from tests.support.replies import review
from tests.support.repository import STEP, WRONG_FLAG, add_script, after_looking, lookup


@asynccontextmanager
async def serving(self, name):
    yield SimpleNamespace(api_base="http://127.0.0.1/v1", api_key="unused")


def test_the_bounded_schema_admits_a_look_up_and_then_a_quote_from_another_file(project, script, monkeypatch):
    requests = []

    async def send(request, **endpoint):
        requests.append(request)
        completion = await project.backend.complete(request)
        validate(json.loads(completion.text), request.schema)
        return completion

    local = LocalBackend(SimpleNamespace(send=send), 8192)
    monkeypatch.setattr("consensus.llm.backends.local.runtime.LocalRuntime.serving", serving)
    monkeypatch.setattr("consensus.llm.backends.local.backend.bypass_proxies", lambda address: None)
    monkeypatch.setattr("consensus.llm.backends.router.open_backend", lambda settings: local)
    add_script(project).configure(reviewers=[seat("plan")])
    script.on("review", after_looking({**review({**WRONG_FLAG, "severity": "low"}), "lookups": []}))
    result = project.review(repo=True)
    assert result.objections[0].evidence[0].place == "tools/copy.sh:2"
    first, second = requests
    assert second.messages[:2] == first.messages


@pytest.mark.parametrize("form", WITH_LOOKUPS.values())
def test_every_step_has_room_for_a_few_look_ups(form):
    lookups = bounded(schema_of(form), ["OBJ-00000000"], choices(STEP))["properties"]["lookups"]
    assert (lookups["minItems"], lookups["maxItems"]) == (0, 3)
    validate([lookup(), lookup("search", "--batch")], lookups)
