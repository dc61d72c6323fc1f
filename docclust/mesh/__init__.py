"""The MeSH thesaurus, and the tagger that finds its concepts in text."""
