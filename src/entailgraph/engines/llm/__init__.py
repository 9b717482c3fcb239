"""A language model at an endpoint that the user names. Nothing else sends text to one."""
