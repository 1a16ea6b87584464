"""What the browser gets: the scripts, and the data that they show."""
