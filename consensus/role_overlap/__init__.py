"""How alike role prompts are, by the distance between their embeddings."""
