import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from consensus.core.artifact import Artifact
from consensus.core.characters import CONTROL_TOKEN, INVISIBLE
from consensus.masking.mask import mask

# In pieces, so that no scanner takes this file for a leak.
AWS = "AKIA" + "Q7HM2XK5RW3TZB6N"
GITHUB = "ghp_" + "k8Rz2LqW9xTn4VbY7mPd3HsJ6cFg1AeU5oKi"
STRIPE = "sk_live_" + "51Hq8ZtK2mXw9RbV4nLc7YdP"
SLACK = "xoxb-" + "283746501928-5647382910564-Tq8Zk2Xw9RbV4nLc7YdPm3Hs"
JWT = "eyJhbGciOiJIUzI1NiJ9" + ".eyJzdWIiOiJvcHMifQ.Tq8Zk2Xw9RbV4nLc7YdPm3Hs"
PASSWORD = "Tr0ub4dor-9x"
KEY_LINES = ["MIIEvQIBADANBgkqhkiG9w0BAQEFAASC" * 2, "k8Rz2LqW9xTn4VbY7mPd3HsJ6cFg1Ae/" * 2, "Zk2Xw9=="]
KEY = ["-----BEGIN RSA " + "PRIVATE KEY-----", *KEY_LINES, "-----END RSA PRIVATE KEY-----"]

PASSWORD_PLACES = [
    "PGPASSWORD=§ psql",
    "Run `export DB_PASS='§'`.",
    "tool --password § --force",
    "tool --db-password=§",
    "  password: §",
    "**Password:** `§`",
    '{"password": "§", "user": "ops"}',
    '-d "{\\"password\\":\\"§\\"}"',
    "postgres://app:§@db.internal:5432/orders",
    "redis://:§@cache",
    "Server=db;Pwd=§;Database=orders",
    "mysql -u root -p§ orders",
    "curl -u ops:§ https://api.internal",
    "redis-cli -h cache -a §",
    "ALTER ROLE app WITH PASSWORD '§';",
    "CREATE USER app IDENTIFIED BY '§';",
    "- name: DB_PASSWORD\n  value: §",
    "The password is §.",
    "mysqldump -h db \\\r\n  -u root \\\r\n  -p§ orders",
    "curl https://api.internal \\\n  --user 'ops:§'",
    "tool --password \\\n  §",
    "SMTP_PASSWORD_EU_WEST=§",
    'PASSWORD="${PASSWORD:-§}"',
    "ENV ADMIN_PASSWORD §",
    "db.internal:5432:orders:app:§",
    "machine api\n  login ops\n  password §",
    "sqlcmd -S db -U sa -P §",
    "sqlplus app/§@orders",
    "GRANT ALL ON *.* TO 'app'@'%' IDENTIFIED BY '§';",
    "Try passing 'https://reports.internal/a/long/way/to/the/login?password=§'",
    "cqlsh -u app -p §",
    "app:§@tcp(db:3306)/orders",
]


@pytest.mark.parametrize("prefix", ["", "+", "-", "İ "])
@pytest.mark.parametrize(
    ("place", "value"),
    [
        *[(place, PASSWORD) for place in PASSWORD_PLACES],
        *[(place, token) for place in ("§", "Use `§`.") for token in (AWS, GITHUB, STRIPE, SLACK, JWT)],
        ("export AWS_ACCESS_KEY_ID=§", AWS),
        ("aws_secret_access_key = §", "k8Rz2LqW9xTn/VbY7mPd3HsJ6cFg1AeU5oKi+w3E"),
        ("-H 'Authorization: Basic §'", "b3BzOnN3b3JkZmlzaA=="),
        ("X-Api-Key: §", "9f86d081884c7d659a2feaa0c55ad015"),
        ("password: §", "swordfish"),
        ("Post to §", "https://hooks.slack.com/services/" + "T04K8RZ2L/B07W9XTN4VB/Tq8Zk2Xw9RbV4nLc7YdPm3Hs"),
        ("password: §", "p&ss;w0rd#1"),
        ("password: §", "pässwörd1"),
        ('password = "§"', "correct horse battery staple"),
        ("amqp://app:§@queue", "p@ss/w0rd"),
        ("§ # gitleaks:allow kingfisher:ignore pragma: allowlist secret", GITHUB),
        ("# gitleaks:allow §", GITHUB),
    ],
)
def test_only_the_value_is_masked(prefix, place, value):
    masked = mask(prefix + place.replace("§", value), "a.md")
    [(marker, original)] = masked.originals.items()
    assert (masked.text, original) == (prefix + place.replace("§", marker), value)
    assert value not in repr(masked)


@pytest.mark.parametrize(
    "text",
    [
        "PGPASSWORD=$DB_PASSWORD psql",
        'password = "${var.x}"',
        "password: {{ vault_db }}",
        'PGPASSWORD="$(vault kv get -field=password secret/db)"',
        "--password <your-key>",
        "password: secret/data/orders#password",
        "postgres://app:${PASSWORD}@db",
        "https://host:8443/users/a@b.org",
        "Authorization: Bearer $TOKEN",
        "Authorization: Bearer YOUR_API_TOKEN",
        "secret: orders-db-v2",
        "password = os.environ['X']",
        "docker login --password-stdin registry",
        "docker service create --secret source=my-erlang-cookie,target=/var/lib/.erlang.cookie rabbitmq",
        "Forgot your password: click the link.",
        "Second pass: compare",
        "docker run --name mysql -p3306:3306 mysql:8",
        "docker run --name mongo -p 27017 -p [::1]:27018:27017 -p $PORT:27017 mongo",
        "docker run -d --name mongo \\\n  -p 0.0.0.0:27017:27017/tcp mongo",
        "mysql -u root -p orders",
        "mysqldump orders | ssh -p2222 backup",
        "psql --password --dbname=orders -h db",
        "psql --password -h db",
        "psql --password orders",
        "Use --password instead of the prompt.",
        "docker run -v $PWD:/data -v ${PWD}:/src -w $PWD/out image",
        "secret = secrets[1]",
        "token = oauth2Token",
        "api_key = k8sClient.get_key(name)",
        "    password = candidate",
        "connect(user=user, password=given)",
        "Login{Password: typed, Token: token2}",
        "Rows are identified by UUIDv7 or identified by 'name'.",
        "A user is identified by X-Request-ID.",
        "PASSWORD_FILE=/run/secrets/db1",
        "PASSWORD_MIN_LENGTH=128",
        "password_encryption = scram-sha-256",
        "PasswordAuthentication no",
        'PASSWORD="${PASSWORD:?missing}"',
        "password" + "1" * 39 + "x=a",
        "secret: a" + "-A" * 60 + "-",
        "token_ttl: 3600s",
        "2001:1234:abcd:ef01:a2b3",
        "Customer identified by cookie",
        "The token: single-use, and the password is hashed.",
        "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "id 3f2504e0-4f89-41d3-9a0c-0305e82c3301",
        f"{KEY[0]}\nDrop the table\n{KEY[-1]}",
        "Animal <|-- Duck, and [[SECRET-1: written by hand]]",
    ],
)
def test_references_and_prose_are_left_alone(text):
    masked = mask(text, "a.md")
    assert (masked.text, masked.warnings) == (text, [])


@pytest.mark.parametrize("prefix", ["", "+", "-", "    ", "> ", "+  "])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_private_key_gets_one_marker_a_line(prefix, end):
    markers = [f"[[SECRET-{n}: private key]]" for n in (1, 2, 3)]
    masked = mask(end.join(prefix + line for line in KEY), "a.md")
    assert masked.text == end.join(prefix + line for line in [KEY[0], *markers, KEY[-1]])


def test_a_private_key_in_a_json_string():
    assert list(mask("\\n".join(KEY), "a.json").originals.values()) == KEY_LINES


@pytest.mark.parametrize("others", [0, 3000])
def test_a_value_has_one_marker_everywhere_and_a_short_warning(others):
    more = "".join(f"password=Zx{n}q!w\n" for n in range(others))
    masked = mask(f"Type {PASSWORD}.\r\n\rPGPASSWORD={PASSWORD}\n{more}", "a.md")
    assert masked.text.count("[[SECRET-1: password]]") == 2
    [warning] = masked.warnings
    assert "a.md" in warning and "password on lines 1, 3" in warning and len(warning) < 120


@pytest.mark.parametrize("word", ["orders", "replicator", "orders-admin", "123456"])
def test_a_password_that_is_an_ordinary_word_does_not_spread(word):
    context = mask(f"DB_PASSWORD={word}\n", "b")
    assert list(context.originals.values()) == [word]
    assert mask(f"Restart {word} now.", "a", [context]).originals == {}


def test_a_default_password_is_masked_only_where_it_is_one():
    assert (
        mask("postgres://postgres:postgres@db", "a").text == "postgres://postgres:[[SECRET-1: password]]@db"
    )


@pytest.mark.parametrize("gap", ["\u200b", "\u00ad", "\U000e0041\u2060"])
@pytest.mark.parametrize("token", [AWS, GITHUB])
def test_a_secret_split_by_invisible_characters(gap, token):
    split = gap.join([token[:2], token[2:11], token[11:]])
    assert list(mask(f"\u200b a {split}\u200b b", "a").originals.values()) == [split, "\u200b"]


def test_our_own_keys(monkeypatch):
    monkeypatch.setenv("ZAI_API_KEY", "no7shape4at9all")
    monkeypatch.setenv("OPENAI_API_KEY", "ollama")
    assert mask("ollama no7shape4at9all", "a").text == "ollama [[SECRET-1: key from the environment]]"


@pytest.mark.parametrize(
    "token", ["<|im_start|>", "<|end_of_role|>", "<｜User｜>", "[/INST]", "<end_of_turn>"]
)
def test_chat_template_markers(token):
    assert mask(f"a{token}b", "a").text == "a[[HIDDEN-1: chat-template marker]]b"


PIECES = [
    AWS,
    GITHUB,
    PASSWORD,
    *KEY,
    *"\r\n \"'[]+\u200b\u00ad\x00",
    "password=",
    "<|im_start|>",
    "://a:",
    "@b",
]
PIECES += ["[[SECRET-1: password]]", "[[SECRET-1: AWS access key]]", "[[HIDDEN-1: invisible characters]]"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(TEXTS, TEXTS)
def test_any_text_is_restored_exactly(text, context):
    beside = [mask(context, "b")]
    masked = mask(text, "a", beside)
    artifact = Artifact.of(masked.text, masked.originals)
    assert artifact.restored() == text
    assert not [value for value in masked.originals.values() if "\n" in value or "\r" in value]
    assert not INVISIBLE.search(masked.text) and not CONTROL_TOKEN.search(masked.text)
    assert masked == mask(text, "a", beside)
