"""What pages and downloads are made from."""
