"""The authority: it ticks, loads and saves itself around any number of actors."""
