"""Text to sentences, fragments and modifiers, with a table of words per language."""
