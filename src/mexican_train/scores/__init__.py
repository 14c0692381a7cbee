"""Score sheets, their files, and the statistics of a record book. It knows nothing of tables or storage."""
