"""The public functions. `entailgraph` itself exports them."""
