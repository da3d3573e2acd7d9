"""Who is calling, the user's consent, and read-only, over each transport."""

import getpass
import os
import subprocess
import sys

import anyio
import pytest
from mcp import types

from api.server.record import running_server
from tests.e2e.harness import LETOPIS, PATIENCE_SECONDS, Server, connect, environment, over_stdio, run_letopis
from tests.projects import commit_all, git, make_project

MODULE = "CommonModules/СкладКлиентСервер/Module.bsl"
RENAME = {"projectName": "Склад", "modulePath": MODULE, "methodName": "ШтрихкодВерен", "newName": "Б", "confirm": True}
RENAME_BACK = RENAME | {"methodName": "Б", "newName": "ШтрихкодВерен"}
PAIRS = [f"{name}={value}" for name, value in RENAME.items()]
TAG = {"projectName": "Склад", "action": "create", "tag": "Метка"}
YES = types.ElicitResult(action="accept", content={})
both_generations = pytest.mark.parametrize("mode", ["legacy", "auto"])


class User:
    """Gives these answers in turn. One may be a function, which is awaited."""

    def __init__(self, *answers):
        self.answers, self.asked = list(answers), []

    async def __call__(self, context, params):
        self.asked.append(params.message)
        answer = self.answers.pop(0)
        return await answer() if callable(answer) else answer


def client(target, mode, user=None, name="Помощник"):
    return connect(
        target, mode=mode, elicitation_callback=user, client_info=types.Implementation(name=name, version="1")
    )


def stdio(sample, *flags, **variables):
    return over_stdio(sample.server.environment | variables, *flags, cwd=sample.root)


def is_untouched(sample):
    return git(sample.root, "status", "--porcelain") == ""


@both_generations
@pytest.mark.parametrize("transport", ["http", "stdio"])
def test_the_user_refuses_allows_once_and_allows_for_the_session(edt, mode, transport):
    for_session = types.ElicitResult(action="accept", content={"allowForSession": True})
    user = User(types.ElicitResult(action="decline"), types.ElicitResult(action="cancel"), YES, for_session)
    with client(edt.server.url if transport == "http" else stdio(edt), mode, user, "Щедрый") as session:
        session.text("rename_method", **RENAME, dryRun=True)
        for _ in range(2):
            assert "the user did not allow it" in session.error("rename_method", **RENAME)
        assert is_untouched(edt)
        for arguments in (RENAME, RENAME_BACK, RENAME):
            session.text("rename_method", **arguments)
        assert session.json("get_server_status")["allowedTools"] == ["rename_method"]
        assert "nobody to ask" in edt.error("rename_method", **RENAME_BACK)
    assert len(user.asked) == 4
    assert user.asked[0].startswith("Щедрый asks to run rename_method:\n- Rename ШтрихкодВерен to Б")
    assert f"changed: Склад/src/{MODULE}" in user.asked[0]
    assert "Функция Б(" in edt.module_file(MODULE).read_text(encoding="utf-8")


@both_generations
def test_others_write_while_the_user_thinks_and_a_changed_plan_is_shown_again(edt, mode):
    async def after_a_change():
        change = {"modulePath": MODULE, "oldSource": "<> 13", "source": "<> 14"}
        await anyio.to_thread.run_sync(lambda: edt.text("write_module_source", **change))
        return YES

    user = User(after_a_change, YES)
    with client(edt.server.url, mode, user) as session:
        session.text("rename_method", **RENAME)
    assert user.asked[1].startswith("The files have changed since you were asked.")
    code = edt.module_file(MODULE).read_text(encoding="utf-8")
    assert "<> 14" in code
    assert "Функция Б(" in code


@both_generations
def test_a_late_yes_is_a_no(edt, mode):
    async def slowly():
        await anyio.sleep(0.6)
        return YES

    with client(stdio(edt, LETOPIS_CONSENT_SECONDS="0.1"), mode, User(slowly)) as session:
        assert "did not answer within 0.1 s" in session.error("rename_method", **RENAME)
    assert is_untouched(edt)


def test_a_modern_answer_counts_once_and_for_its_own_question_alone(edt):
    with client(edt.server.url, "auto", User()) as session:

        def send(arguments, state=None):
            answer = {"input_responses": {"consent": YES}, "request_state": state, "allow_input_required": True}
            return session.portal.call(lambda: session.client.session.call_tool("rename_method", arguments, **answer))

        assert send(RENAME | {"newName": "В"}, send(RENAME).request_state).is_error
        assert send(RENAME, "made up").is_error
        state = send(RENAME).request_state
        assert is_untouched(edt)
        assert not send(RENAME, state).is_error
        edt.reset()
        assert send(RENAME, state).is_error
        assert is_untouched(edt)


@both_generations
def test_with_nobody_to_ask_the_ways_are_named(edt, mode):
    with client(edt.server.url, mode) as session:
        error = session.error("rename_method", **RENAME)
    assert all(way in error for way in ("elicitation", "--yes", "--allow-tool", "LETOPIS_DESTRUCTIVE_CONSENT=allow"))
    assert is_untouched(edt)


@both_generations
def test_each_client_undoes_its_own_edit_and_is_named_in_the_log(edt, mode):
    url = edt.server.url
    with client(f"{url}?a", mode, name="Один\nДва") as one, client(f"{url}?b", mode, name="Один\nДва") as other:
        one.text("manage_tags", **TAG)
        assert "has made no edit" in other.error("undo_edit")
        assert "(by Один Два)" in one.text("undo_edit")


@pytest.mark.parametrize(
    ("flags", "variables", "grounds"),
    [
        (["--allow-tool", "rename_method"], {}, "consent_tools"),
        ([], {"LETOPIS_DESTRUCTIVE_CONSENT": "allow"}, "destructive_consent=allow"),
        ([], {"EDT_MCP_DESTRUCTIVE_CONSENT": "allow"}, "destructive_consent=allow"),
    ],
)
def test_a_grant_holds_for_its_connection_and_is_logged(edt, flags, variables, grounds):
    logged = edt.server.log.stat().st_size
    with client(stdio(edt, *flags, **variables), "legacy") as session:
        assert "nobody to ask" in edt.error("rename_method", **RENAME)
        session.text("rename_method", **RENAME)
    line = f"Consent to rename_method for Помощник, granted beforehand by {grounds}: Rename ШтрихкодВерен"
    assert line in edt.server.log.read_bytes()[logged:].decode()


def test_a_shell_without_a_terminal_needs_yes_and_can_undo(edt):
    refused = edt.server.run("call", "rename_method", *PAIRS)
    assert (refused.returncode, "--yes" in refused.stderr, is_untouched(edt)) == (1, True, True)
    assert edt.server.run("call", "rename_method", *PAIRS, "--yes").returncode == 0
    assert f"(by {getpass.getuser()})" in edt.server.run("call", "undo_edit", cwd=edt.sources).stdout
    assert is_untouched(edt)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("typed", "seconds", "code"), [("да\n", "120", 0), ("\n", "120", 1), ("", "0.1", 1)])
def test_a_terminal_is_asked(edt, typed, seconds, code):
    keyboard, terminal = os.openpty()
    with open(keyboard, "r+b", 0) as screen, open(terminal, "r+b", 0) as device:
        screen.write(typed.encode())
        options = {"stdin": device, "stderr": device, "stdout": subprocess.PIPE, "timeout": PATIENCE_SECONDS}
        variables = edt.server.environment | {"LETOPIS_CONSENT_SECONDS": seconds}
        command = [*LETOPIS, "call", "rename_method", *PAIRS]
        done = subprocess.run(command, env=variables, cwd=edt.root, check=False, **options)
        assert "Allow it? [y/N]" in screen.read(1 << 16).decode()
    assert (done.returncode, is_untouched(edt)) == (code, bool(code))


def test_a_read_only_connection_previews_and_never_writes(edt):
    git(edt.root, "branch", "другая")
    with client(stdio(edt, "--read-only", "--consent", "allow"), "auto") as session:
        assert session.json("get_server_status")["readOnly"]
        assert "Dry run" in session.text("manage_tags", **TAG, dryRun=True)
        for tool, arguments in {
            "manage_tags": TAG,
            "rename_method": RENAME,
            "create_git_branch": {"projectName": "Склад", "branch": "новая"},
            "switch_git_branch": {"projectName": "Склад", "branch": "другая"},
        }.items():
            assert "read-only" in session.error(tool, **arguments)
        assert is_untouched(edt)
        assert git(edt.root, "branch").split() == ["*", "main", "другая"]
        edt.text("manage_tags", **TAG)


def test_no_connection_loosens_a_read_only_server(tmp_path, database_url):
    root = make_project(tmp_path / "проект", name="Склад")
    commit_all(root)
    with Server(tmp_path / "дом", database_url, root, "--read-only") as server:
        target = over_stdio(server.environment | {"LETOPIS_READ_ONLY": "false"}, cwd=root)
        for way in (target, server.url):
            with connect(way) as session:
                assert session.json("get_server_status")["readOnly"]
                assert "read-only" in session.error("manage_tags", **TAG)
        assert "Read-only" in server.run("status").stdout
    assert git(root, "status", "--porcelain") == ""


def test_limits_do_not_leak_into_a_server_started_on_demand(tmp_path, database_url):
    root, plain = make_project(tmp_path / "проект", name="Склад"), environment(tmp_path / "дом", database_url)
    own = plain | {"EDT_MCP_DESTRUCTIVE_CONSENT": "allow", "LETOPIS_CONSENT_TOOLS": "a,b"}
    try:
        with connect(over_stdio(own, "--read-only", cwd=root)) as first:
            with connect(running_server(tmp_path / "дом").url) as second:
                statuses = [each.json("get_server_status") for each in (first, second)]
            limits = [(each["readOnly"], each["destructiveConsent"], each["allowedTools"]) for each in statuses]
            assert limits == [(True, "allow", ["a", "b"]), (False, "ask", [])]
    finally:
        run_letopis(plain, "stop", cwd=tmp_path)
