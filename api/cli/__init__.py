"""The command line. Each indexing process imports this module again, so it imports nothing itself."""


def main() -> None:
    from api.cli.app import run

    run()
