from tests.support.replies import finding, review


def test_a_worker_compares_documents_and_the_conflict_fails_both(cluster, script):
    short, long = "Session tokens last 15 minutes.", "Session tokens last 24 hours."
    cluster.project.write("specs/login.md", f"{short}\n")
    cluster.project.write("specs/mobile.md", f"{long}\n")
    conflict = finding(short, evidence=[{"path": "specs/mobile.md", "quote": long}])
    script.on("review", lambda call: review(*[conflict] * (short in call.text and long in call.text)))
    with cluster.worker():
        results = cluster.review("specs", "--together")
    stands = {result["objections"][0]["quote"]: result["exit_code"] for result in results}
    assert stands == {short: 1, long: 1}
