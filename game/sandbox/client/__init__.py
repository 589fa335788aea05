"""What one player sees and hears. It changes nothing but by command."""
