"""Metrics, answer keys, comparisons of methods, sweeps over k, and the two studies."""
