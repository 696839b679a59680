"""Places the reviser's edits in the text, and refuses those that would damage it. No I/O."""
