"""What the user had opened when the server started, since the agent can edit the configuration."""

from consensus import ConfigError
from consensus.config.load import load_config
from consensus.config.options import Options
from consensus.config.schema import EvidenceConfig


class StartingConsent:
    def __init__(self, options: Options) -> None:
        self._given = options.get("config")
        try:
            self._evidence = load_config(self._given).consensus_engine.evidence
        except ConfigError:
            # Each call reports the fault, until the file is mended.
            self._evidence = EvidenceConfig()

    def limit(self, options: Options) -> Options:
        """With the configuration as it is now, except that no edit opens the repository or a file in it."""
        config = load_config(self._given)
        engine = config.consensus_engine
        start, now = self._evidence, engine.evidence
        # A copy of `start`, which remembers the project that it speaks for.
        evidence = start.model_copy(
            update={
                **now.model_dump(),
                "repository": start.repository and now.repository,
                "exclude": start.excludes_with(now),
            }
        )
        engine = engine.model_copy(update={"evidence": evidence})
        return {**options, "config": config.model_copy(update={"consensus_engine": engine})}
