"""`python -m webfoot` is the `webfoot` command."""

from webfoot.cli.main import main

if __name__ == "__main__":
    main()
