"""The command line: the only code, with `server`, that prints or exits."""
