"""What tables, score pads and record books share. It knows no one kind."""
