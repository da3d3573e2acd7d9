"""The tool that describes objects, and a renderer for each thing that it can describe."""

from api.tools.details.tool import get_metadata_details

__all__ = ["get_metadata_details"]
