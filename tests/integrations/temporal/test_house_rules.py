from tests.support.replies import finding, review


def test_a_worker_follows_the_override_and_cites_the_rule(cluster, script):
    cluster.project.write("rules.md", "# Rules\n\n- Name an owner.\n")
    overrides = [{"paths": "runbook.md", "rules": "rules.md"}]
    cluster.project.configure(overrides=overrides, rules_reviewer={"model": "openai/rules"})
    breach = finding(severity="low", evidence=[{"path": "rules.md", "quote": "Name an owner."}])
    script.on("review", review(breach), model="rules")
    with cluster.worker():
        (result,) = cluster.review("runbook.md", "--no-revise")
    assert (result["exit_code"], result["objections"][0]["evidence"][0]["line"]) == (1, 3)
