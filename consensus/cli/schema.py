"""`consensus schema`."""

import json
from enum import StrEnum
from typing import Annotated

import typer

from consensus.cli.failures import exit_on_failure
from consensus.cli.output import print_data


class Subject(StrEnum):
    result = "result"
    config = "config"


def schema(
    subject: Annotated[
        Subject,
        typer.Argument(case_sensitive=False, help="A line of --format json, or consensus.yaml."),
    ],
) -> None:
    """Print the JSON Schema of the result or of the configuration."""
    with exit_on_failure(verbose=False):
        from consensus.cli.json_schemas import config_schema, result_schema

        print_data(json.dumps(result_schema() if subject is Subject.result else config_schema(), indent=2))
