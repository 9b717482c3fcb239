"""From statements to a transitive graph, its topics and its summary. Nothing here does I/O."""
