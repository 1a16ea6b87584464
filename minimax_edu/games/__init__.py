"""Rules, one game a file."""
