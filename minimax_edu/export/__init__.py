"""Trees and runs as files, one format a module."""
