# Add to .gitlab-ci.yml. Replace OWNER/consensus and COMMIT with where you keep consensus, and give the
# providers' keys as masked CI/CD variables.
consensus:
  image: python:3.12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0" # --since reads the base commit.
  script:
    - pip install --quiet "git+https://github.com/OWNER/consensus@COMMIT"
    - >-
      consensus review docs/runbooks --no-revise --budget 5.00
      --changed "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --since "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
      --format gitlab > gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
