"""The rules of the home screen and of each app, without a window."""
