"""A bot that plays the sandbox from the first log to the ending, by a client's commands alone."""
