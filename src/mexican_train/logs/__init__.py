"""The plain values that tables, score pads and record books share. It knows no one kind, and no store."""
