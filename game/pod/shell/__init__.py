"""The body, the lock screen, the home screen, and what lies over every app."""
