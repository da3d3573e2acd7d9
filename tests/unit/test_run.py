"""The bootstrap script, in a checkout of its own and with the slow steps recorded instead of run."""

import importlib.util
import shutil
import subprocess
import sys

import pytest


@pytest.fixture
def checkout(tmp_path, pytestconfig):
    folder = tmp_path.resolve() / "моя Летопись"
    folder.mkdir()
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(pytestconfig.rootpath / name, folder)
    return folder


def load(checkout):
    spec = importlib.util.spec_from_file_location("run", checkout / "run.py")
    run = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(run)
    run.steps, run.failing, run.became = [], set(), []

    def set_up(command):
        step = "venv" if "venv" in command else command[-1]
        run.steps.append(step)
        run.SCRIPTS.mkdir(exist_ok=True)
        run.PYTHON.touch()
        return int(step in run.failing)

    def become(command):
        run.became = command[1:]
        sys.exit(0)

    run.set_up, run.become, run.has_pip = set_up, become, run.PYTHON.exists
    return run


@pytest.fixture
def run(checkout):
    return load(checkout)


def test_help_installs_nothing(checkout):
    done = subprocess.run([sys.executable, checkout / "run.py"], capture_output=True, check=True)
    assert b"python run.py serve" in done.stdout
    assert not (checkout / ".venv").exists()


@pytest.mark.parametrize(
    ("arguments", "serves_sample"),
    [
        ([], True),
        (["--port", "1", "--home", "дом"], True),
        (["--host=localhost", "--database-url", "postgresql:///x"], True),
        (["моя база"], False),
        (["--home", "дом", "моя база"], False),
        (["--port=1", "моя база"], False),
    ],
)
def test_serve_takes_the_sample_only_when_no_path_is_given(run, arguments, serves_sample):
    with pytest.raises(SystemExit):
        run.main(["serve", *arguments])
    assert run.became == ["serve", *([str(run.SAMPLE)] if serves_sample else []), *arguments]


def test_installs_once_and_again_only_for_a_reason(run, checkout, capsys):
    run.install(dev=False)
    run.install(dev=False)
    assert run.steps == ["venv", "."]
    run.install(dev=True)
    run.install(dev=False)
    assert run.steps[2:] == [".[dev]"]
    (checkout / "pyproject.toml").write_text("# changed", encoding="utf-8")
    run.install(dev=False)
    assert run.steps[3:] == [".[dev]"]
    assert capsys.readouterr().out == ""  # stdout may carry MCP


def test_a_moved_checkout_gets_a_new_environment(run, checkout):
    run.install(dev=False)
    moved = load(checkout.rename(checkout.with_name("другая")))
    moved.install(dev=False)
    assert moved.steps == ["venv", "."]


@pytest.mark.parametrize(("step", "advice"), [("venv", "python3-venv"), (".", "PIP_INDEX_URL")])
def test_a_failed_step_gives_advice_and_the_next_run_starts_over(run, step, advice):
    run.failing = {step}
    with pytest.raises(SystemExit, match=advice):
        run.install(dev=False)
    run.steps, run.failing = [], set()
    run.install(dev=False)
    assert run.steps == ["venv", "."]


def test_the_link_to_a_cyrillic_checkout_is_ascii_and_works(run, checkout):
    run.install(dev=False)
    link = run.VENV / "Lib" / "site-packages" / "_editable_impl_letopis.pth"
    link.parent.mkdir(parents=True)
    link.write_text(str(checkout), encoding="utf-8")
    run.install(dev=True)
    assert link.read_bytes().isascii()
    code = "import site, sys; site.addsitedir(sys.argv[1]); sys.exit(sys.argv[2] not in sys.path)"
    subprocess.run([sys.executable, "-I", "-S", "-c", code, link.parent, checkout], check=True)
