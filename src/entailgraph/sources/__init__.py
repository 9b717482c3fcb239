"""Files to interactions."""
