"""Engines that show their working, over one analysis and one rule interface."""
