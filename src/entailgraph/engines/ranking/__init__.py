"""What Match and Ask share: labels ranked for a text, by examples and an engine."""
