"""Packed reading: keeps a sentence's ambiguities until other texts settle them."""
