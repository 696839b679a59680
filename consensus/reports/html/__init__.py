"""The HTML pages. They have no script and fetch nothing."""
