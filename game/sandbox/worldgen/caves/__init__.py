"""What lies under the continents."""
