"""One document's way from its file to its record: prepare it, run the loop, and save the result."""
