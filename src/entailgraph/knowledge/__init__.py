"""Lexical and template rules, behind one interface."""
