"""The properties of a configuration as a whole."""

from typing import Any

from indexer.metadata.model import effective_properties
from indexer.navigation.objects import languages, load_object
from indexer.view import View

# These are shown when set; get_metadata_details on Configuration gives the rest.
_SHOWN = """
    scriptVariant defaultRunMode dataLockControlMode compatibilityMode modalityUseMode interfaceCompatibilityMode
    objectAutonumerationMode synchronousPlatformExtensionAndAddInCallUseMode usePurposes defaultRoles vendor version
    briefInformation detailedInformation copyright vendorInformationAddress configurationInformationAddress
    configurationExtensionPurpose configurationExtensionCompatibilityMode"""


def configuration_properties(view: View) -> dict[str, Any]:
    [root] = load_object(view, "Configuration").chain
    stated = effective_properties(root, None)
    found: dict[str, Any] = {"name": root.name, "synonym": root.synonym, "comment": root.comment}
    found |= {name: stated.get(name) for name in _SHOWN.split()}
    if view.manifest.kind == "extension":
        found |= {"projectKind": "Extension", "namePrefix": stated.get("namePrefix")}
    else:
        del found["configurationExtensionPurpose"], found["configurationExtensionCompatibilityMode"]
    declared = languages(view)
    if declared:
        found["defaultLanguage"], found["defaultLanguageName"] = declared[0]
    codes = list(dict.fromkeys(code for code, _ in declared))
    return {name: value for name, value in found.items() if value} | {
        "languages": codes,
        "languagesInUse": [code for code in codes if root.synonym.get(code)],
        "languagesNotInUse": [code for code in codes if not root.synonym.get(code)],
        "projectName": view.name,
    }
