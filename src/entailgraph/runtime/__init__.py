"""What every job runs on: SQLite files, and the results kept in them."""
