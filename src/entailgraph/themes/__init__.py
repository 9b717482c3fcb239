"""The main job: propose themes, count each with one function, and order them."""
