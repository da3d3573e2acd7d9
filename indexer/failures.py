"""Every failure whose message is meant for the user, the store's included."""

from indexer.errors import IndexingError, RequestError
from store.errors import StoreError

EXPLAINED = (RequestError, IndexingError, StoreError)
