"""Text outside the document that a review rests on."""
