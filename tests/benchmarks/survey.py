"""Each tool that looks at a whole project, asked once and then again."""

import re

from tests.benchmarks.bench import report, timed_ms
from tests.benchmarks.memory import Memory


def run(bench):
    corpus = bench.corpus
    corpus.lift_support()
    module = corpus.module_of(2000)
    method = {"modulePath": module, "methodName": corpus.middle_method(module)}
    catalog = "Catalog." + max(path.split("/")[1] for path in corpus.modules if path.startswith("Catalogs/"))
    word = corpus.ranked(r"[^\W\d]\w{11,}", (500,))[0]
    reads = [
        ("get_configuration_properties", {}),
        ("get_metadata_objects", {}),
        ("get_metadata_details", {"objectFqns": [catalog]}),
        ("list_modules", {}),
        ("list_subsystems", {}),
        ("list_common_pictures", {}),
        ("get_markers", {}),
        ("get_tags", {}),
        ("get_object_rights", {"objectFqn": catalog}),
        ("get_object_events", {"objectFqn": catalog}),
        ("search_symbols", {"query": word}),
        ("search_in_dcs", {"query": word}),
        ("get_content_assist", {"filePath": module, "line": 1, "column": 1}),
        ("validate_query", {"queryText": f"SELECT T.Ref FROM {catalog} AS T"}),
        ("query_index", {"sql": "SELECT count(*) FROM methods WHERE is_exported"}),
        ("query_index", {"sql": f"SELECT count(*) FROM calls WHERE target_method = '{method['methodName']}'"}),
        ("get_missing_translations", {}),
        ("get_project_errors", {"objects": [catalog]}),
        ("list_events", {}),
    ]
    if corpus.top:
        reads += [
            ("search_in_code", {"query": word, "revision": "HEAD"}),
            ("diff_revisions", {"fromRevision": "HEAD"}),
            ("get_history", method),
            ("get_blame", {"modulePath": module}),
            ("search_history", {"query": word}),
        ]
    for tool, arguments in reads:
        _measure(bench, tool, arguments, times=2)
    writes = [
        ("create_metadata", {"fqn": f"{catalog}.Attribute.Surveyed"}),
        ("create_metadata", {"fqn": "Catalog.Surveyed"}),
        ("delete_metadata", {"fqn": "Catalog.Surveyed", "confirm": True}),
        ("rename_metadata_object", {"objectFqn": catalog, "newName": "Surveyed", "confirm": True}),
        ("undo_edit", {}),
    ]
    for tool, arguments in writes:
        _measure(bench, tool, arguments, times=1)
        _measure(bench, "search_in_code", {"query": word}, times=1)


def _measure(bench, tool, arguments, times):
    arguments = {"projectName": bench.corpus.name, **arguments}
    with Memory(bench.server.process.pid, bench.home) as memory:
        timed = [timed_ms(lambda: bench.session.call(tool, **arguments)) for _ in range(times)]
    start = re.sub(r"[\s|]+", " ", timed[0][1].text)[:100]  # a refusal shows here
    report(f"`{tool}`", f"{', '.join(f'{each:.0f}' for each, _ in timed)} ms; {memory.peak or '-'} MB", start)
