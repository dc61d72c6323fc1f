"""The representations and facets by name. Nothing heavy is imported, for the sake of `--help`."""

REPRESENTATIONS = {
    "words": "The words of the title and abstract.",
    "mesh": "The MeSH concepts that the title and abstract mention.",
    "mesh-tree": "MeSH concepts, each also counting for its broader headings.",
    "words+mesh": "Words and MeSH concepts, with equal weight.",
}

FACETS = {
    "diseases": "Diseases",
    "drugs": "Drugs and chemicals",
    "procedures": "Procedures",
    "organisms": "Organisms",
    "anatomy": "Anatomy",
}
