"""`python -m api`: how Letopis starts its own server."""

from api.cli import main

if __name__ == "__main__":
    main()
