"""How the program explains itself on a machine that its makers have never seen."""
