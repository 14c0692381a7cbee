"""Routes, sockets, identity, pages and translations. It knows neither the rules nor SQL."""
