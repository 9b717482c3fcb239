"""Ask: from a question to the patterns that it entails, one query and its answer."""
