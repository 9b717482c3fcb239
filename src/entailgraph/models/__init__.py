"""Finds, downloads and runs pretrained models. No other package downloads anything."""
