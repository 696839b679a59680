"""A `Config` in place of a path."""

from types import MappingProxyType

import pytest

import consensus
from consensus import Config, ConfigError
from tests.support.project import seat


def panel(*seats):
    return {"consensus_engine": {"reviewers": list(seats)}}


def test_a_mapping_replaces_the_projects_file(project):
    result = project.review(config=Config.from_mapping(MappingProxyType(panel(seat("scope")))))
    assert [each.name for each in result.seats] == ["scope"]


def test_a_file_is_read_once_and_its_receipts_fit_the_path(project):
    config, text = Config.from_file("consensus.yaml"), project.config.read_text()
    project.config.write_text("{broken")
    assert project.review(config=config, record=True).passed
    project.config.write_text(text)
    assert consensus.verify("runbook.md")[0].verified


def test_relative_paths_start_at_the_folder(project):
    project.write("team/dba.md", "Examine indexes.\n")
    project.review(config=Config.from_mapping(panel(seat("plan", role="dba.md")), folder="team"))
    assert "Examine indexes." in project.script.asked("review")[0].text


@pytest.mark.parametrize("fields", [{"api_base": "http://127.0.0.1:1"}, {"api_key_env": "OTHER"}])
def test_an_untrusted_configuration_cannot_redirect_keys(project, fields):
    data = panel(seat("plan", **fields))
    project.configure(**data["consensus_engine"])
    assert Config.from_mapping(data) and Config.from_file(project.config)
    with pytest.raises(ConfigError, match="may not set api_"):
        Config.from_mapping(data, trusted=False)
    with pytest.raises(ConfigError, match="may not set api_"):
        Config.from_file(project.config, trusted=False)


def test_an_untrusted_configuration_stays_in_the_project(project, tmp_path_factory):
    role = tmp_path_factory.mktemp("outside") / "role.md"
    role.write_text("Private.\n")
    with pytest.raises(ConfigError, match="outside the project"):
        Config.from_mapping(panel(seat("plan", role="role.md")), folder=role.parent, trusted=False)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [({"consensus_engine": {"max_round": 1}}, "max_rounds"), ({"version": 2}, "newer"), ([], "mapping")],
)
def test_a_bad_mapping_is_explained(project, data, complaint):
    with pytest.raises(ConfigError, match=complaint):
        Config.from_mapping(data)


def test_a_bare_mapping_names_the_remedy(project):
    with pytest.raises(TypeError, match="from_mapping"):
        project.review(config={})
