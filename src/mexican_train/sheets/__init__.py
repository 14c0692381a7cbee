"""Score sheets and their files. It knows nothing of tables or storage."""
