"""The on-screen keyboard that every text field gets."""
