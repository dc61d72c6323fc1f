"""Text as tokens, and tokens as weighted vectors of words or of MeSH concepts."""
