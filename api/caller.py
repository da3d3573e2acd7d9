"""Who is calling, and what they may do."""

from dataclasses import dataclass

from indexer.edits.pipeline import Author
from indexer.edits.plan import Plan
from indexer.errors import RequestError


@dataclass(frozen=True)
class Caller:
    name: str = "client"
    key: str = "client"  # of its connection

    @property
    def author(self) -> Author:
        return Author(self.name, self.key)

    def approve(self, tool: str, plan: Plan) -> None:
        """Raise unless the plan may be written."""
        if plan.destroys:
            raise RequestError(f"{tool} needs the user's consent, and there is nobody to ask. Nothing was changed.")
