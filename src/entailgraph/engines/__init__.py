"""Engines: pairs in; entailment, contradiction or unknown out, with a confidence and evidence."""
