"""What a browser is sent, whether by a widget or in a saved page."""
