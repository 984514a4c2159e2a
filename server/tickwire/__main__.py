"""`python -m tickwire` is the `tickwire` command."""

from tickwire.cli import main

main()
