"""Connect a person in Jupyter to the library. No search logic lives here."""
