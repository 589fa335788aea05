"""Commands from a client, and events from the world. They are all that the two share."""
