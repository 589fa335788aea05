"""Worksheets on A4 paper."""
