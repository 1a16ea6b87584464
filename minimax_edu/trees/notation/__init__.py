"""The ways in which people write a tree down. Each is read into a Draft."""
