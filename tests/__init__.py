"""A regular package, or the `tests` package that pubmed-parser installs would hide this one."""
