"""Where records come from and go to: PubMed, the local library and files."""
