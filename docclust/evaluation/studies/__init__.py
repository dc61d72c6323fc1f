"""The experiments of both papers, rerun."""
