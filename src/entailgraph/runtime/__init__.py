"""What every job runs on: the executor and its cache, Dask, progress, SQLite and files."""
