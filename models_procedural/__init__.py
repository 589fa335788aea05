"""Makers of art and sound: parameters in, arrays or images out."""
