"""The 1C platform's built-ins, in Russian and English. The table is partial: a name that it lacks may still exist."""

from indexer.platform.lookups import (
    all_events,
    all_types,
    canonical_type,
    element_types,
    find_type,
    global_function,
    global_functions,
    global_properties,
    global_property,
    member_of,
    members,
    result_types,
    russian_type,
)
from indexer.platform.model import Availability, Member, MemberKind, Parameter, PlatformType, Signature

__all__ = [
    "Availability",
    "Member",
    "MemberKind",
    "Parameter",
    "PlatformType",
    "Signature",
    "all_events",
    "all_types",
    "canonical_type",
    "element_types",
    "find_type",
    "global_function",
    "global_functions",
    "global_properties",
    "global_property",
    "member_of",
    "members",
    "result_types",
    "russian_type",
]
