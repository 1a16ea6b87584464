"""Record a search from outside, and retell it as steps."""
