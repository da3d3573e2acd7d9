"""Full names of metadata objects, as a caller may write them."""

from indexer.errors import RequestError
from indexer.metadata.kinds import CONFIGURATION, KINDS, MEMBER_KINDS, find_kind, find_member_kind, means_configuration
from indexer.names import did_you_mean

_EXPECTED = (
    "Expected Type.Name, such as 'Catalog.Products', or Type.Name.MemberType.MemberName, "
    "such as 'Catalog.Products.Attribute.Weight'."
)


def parse_fqn(text: str) -> list[tuple[str, str]]:
    """Pairs of an English kind and a name as written: Справочник.Товары is [("Catalog", "Товары")].

    The configuration alone is [("Configuration", "")]; rights spell it with its name, which is kept.
    """
    words = [word.strip() for word in text.split(".")]
    if not all(words):
        raise _invalid(text, "a part of it is empty." if text.strip() else "it is empty.")
    if means_configuration(words[0]):
        if len(words) > 2:
            raise _invalid(text, f"an object's name does not start with '{words[0]}'.")
        return [(CONFIGURATION.name, "".join(words[1:]))]
    pairs = []
    for at in range(0, len(words), 2):
        word = words[at]
        kind = find_member_kind(word) if at else find_kind(word)
        if kind is None:
            known = [name for other in (MEMBER_KINDS if at else KINDS) for name in (other.name, other.russian)]
            subject = "member" if at else "metadata object"
            raise _invalid(text, f"'{word}' is not a type of {subject}.{did_you_mean(word, known)}")
        if at + 1 == len(words):
            raise _invalid(text, f"no name follows '{word}'.")
        pairs.append((kind.name, words[at + 1]))
    return pairs


def _invalid(text: str, reason: str) -> RequestError:
    return RequestError(f"Invalid FQN '{text}': {reason} {_EXPECTED}")
