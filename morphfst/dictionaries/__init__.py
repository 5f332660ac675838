"""Reading dictionaries, whatever tool wrote them."""
