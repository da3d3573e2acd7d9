"""The files that a new object needs beside its descriptor. A module or a template has none until it has content."""

from collections.abc import Callable
from typing import NamedTuple

from indexer.edits.draft import Draft
from indexer.edits.objects import object_folder, target_of
from indexer.errors import RequestError
from indexer.metadata.objects import MetadataObject
from indexer.metadata.writing.empty_form import empty_form
from indexer.metadata.writing.rights import new_rights
from indexer.metadata.writing.target import Target
from indexer.metadata.writing.xdto import new_package
from indexer.navigation.objects import bare_configuration
from indexer.view import View


class _Body(NamedTuple):
    in_edt: str | None  # None where EDT writes the file on first use
    in_designer: str
    content: Callable[[View, Target, MetadataObject], bytes]


def write_empty_body(draft: Draft, view: View, fqn: str, new: MetadataObject) -> None:
    if (body := _BODIES.get(new.kind)) and (body.in_edt or view.manifest.layout != "edt"):
        target = target_of(draft, view)
        path = f"{object_folder(draft, view, fqn)}/{body.in_edt if target.is_edt else body.in_designer}"
        if draft.read(view, path) is not None:
            raise RequestError(f"{path} is left from an earlier {fqn}. Remove it, or choose another name.")
        draft.write(view, path, body.content(view, target, new))


def _form(view: View, target: Target, form: MetadataObject) -> bytes:
    if "formType" in form.properties:
        raise RequestError(f"An ordinary form is binary, so {form.name} cannot be one. Leave formType out.")
    root = bare_configuration(view)
    return empty_form(target, root is not None and root.properties.get("scriptVariant") == "Russian")


def _rights(_: View, target: Target, __: MetadataObject) -> bytes:
    return new_rights(None if target.is_edt else f"2.{target.version}", target.line_end)


def _package(_: View, target: Target, package: MetadataObject) -> bytes:
    return new_package(str(package.properties["namespace"]), not target.is_edt)


_BODIES = {
    "CommonForm": _Body("Form.form", "Ext/Form.xml", _form),
    "Role": _Body(None, "Ext/Rights.xml", _rights),
    "XDTOPackage": _Body("Package.xdto", "Ext/Package.bin", _package),
}
