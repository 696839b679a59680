"""Which files exist to hold credentials, and so are sent to no model."""

from pathlib import PurePath, PurePosixPath

_PATTERNS = (
    *(".env", ".env.*", ".env-*", ".env_*", "*.env", ".envrc", ".dev.vars"),
    *(".netrc", "_netrc", ".git-credentials", ".npmrc", ".pypirc", ".htpasswd", ".vault-token"),
    *(".pgpass", "pgpass.conf", ".my.cnf", ".s3cfg", ".boto", ".dockercfg", ".docker/config.json"),
    *("id_rsa", "id_dsa", "id_ecdsa", "id_ecdsa_sk", "id_ed25519", "id_ed25519_sk"),
    *("*.pem", "*.key", "*.p8", "*.p12", "*.pfx", "*.ppk", "*.jks", "*.keystore", "*.keytab"),
    *(".aws/credentials", ".gem/credentials", ".cargo/credentials*", ".streamlit/secrets.toml"),
    *("credentials.json", ".credentials.json", "*_credentials.json", "client_secret*.json"),
    *("service-account*.json", "service_account*.json", "credentials.tfrc.json"),
    *(".kube/config", "kubeconfig", "*.kubeconfig", "*.tfstate", "*.tfstate.backup"),
)
_SAMPLES = {"example", "sample", "template", "dist"}
_CODE = (".js", ".mjs", ".cjs", ".ts", ".py", ".rb", ".md")


def is_credential_file(path: str | PurePath) -> bool:
    """By name alone, in any letter case. A sample such as `.env.example` is not one."""
    file = PurePosixPath(PurePath(path).as_posix().casefold())
    if file.suffix in _CODE or _SAMPLES.intersection(file.name.split(".")):
        return False
    return any(map(file.match, _PATTERNS))
