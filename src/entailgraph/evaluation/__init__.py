"""Benchmark formats and runs."""
