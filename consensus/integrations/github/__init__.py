"""The pull-request mode of the GitHub Action."""
