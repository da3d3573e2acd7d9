"""What every step of every edit must pass, whichever tool planned it."""

from indexer.decoding import decode
from indexer.edits.draft import Gate
from indexer.edits.plan import FileChange
from indexer.errors import RequestError
from indexer.metadata.layout import place_of
from indexer.metadata.xml import XmlError, parse_xml
from indexer.view import View


def _keep_support_settings(view: View, changes: list[FileChange]) -> None:
    for change in changes:
        place = place_of(view.manifest.layout, change.path)
        if place is not None and place.role == "support" and change.action == "changed":
            raise RequestError(f"Refused: {change.path} holds the vendor support settings. Change them in the IDE.")


def _keep_xml_well_formed(view: View, changes: list[FileChange]) -> None:
    for change in changes:
        place = place_of(view.manifest.layout, change.path)
        is_checked = place is not None and place.syntax == "xml" and change.action == "changed"
        if is_checked and (fault := _xml_fault(change.after)) and not _xml_fault(change.before):
            raise RequestError(f"Refused: {change.path} would no longer be XML, at {fault}. Check the values passed.")


def _xml_fault(data: bytes | None) -> XmlError | None:
    decoded = decode(data or b"")
    try:
        parse_xml(decoded.text if decoded else "")
    except XmlError as error:
        return error
    return None


GATES: list[Gate] = [_keep_support_settings, _keep_xml_well_formed]
