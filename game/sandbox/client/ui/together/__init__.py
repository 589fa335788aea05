"""The screens for playing together."""
