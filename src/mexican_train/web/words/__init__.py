"""All that is worded or formatted in a person's language."""
