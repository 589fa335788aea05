"""What Panda leaves to each operating system: fingers, input methods, the clipboard and files."""
