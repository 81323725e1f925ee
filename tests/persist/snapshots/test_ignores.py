"""What git owns or ignores is neither captured nor touched."""

import shutil

import pytest

from herdpy.errors import HerdpyError
from tests.support.programs import need
from tests.support.trees import git, look, write


@pytest.fixture
def repo(root):
    need("git")
    git(root, "init")
    write(root, {".gitignore": "*.log\n/build/\n.env\n", "src/main": "1", "build/out": "2", ".env": "3"})
    return root


def test_ignored_files_and_git_are_left_out_and_counted(store, repo):
    key = store.create(repo)
    summary = store.shelf.summary(key)
    assert (summary["file_count"], summary["left_out"]) == (2, {"git": 1, "ignored": 2})
    git(repo, "add", "-A")
    git(repo, "commit", "-m", "later")
    write(repo, {".env": "edited", "build/new": "4", "logs/deep/a.log": "5"})
    before = look(repo)
    assert store.restore(key) == (0, 0, 2)
    assert look(repo) == before


@pytest.mark.parametrize("gone", [[".gitignore"], [".gitignore", ".git"]])
@pytest.mark.parametrize("path", [".", "src"])
def test_removing_the_rules_exposes_nothing(store, repo, home, gone, path):
    write(repo, {"src/old.log": "4"})
    key = store.create(repo / path)
    for name in gone:
        (repo / name).rename(home.path / name)
    write(repo, {"src/new.log": "5", "src/added": "6"})
    assert store.restore(key)[1] == 1
    assert all((repo / name).exists() for name in ("src/old.log", "src/new.log", ".env", "build/out"))
    assert not (repo / "src/added").exists()


def test_what_is_ignored_only_now_is_kept_but_a_captured_file_returns(store, repo):
    key = store.create(repo)
    write(repo, {".gitignore": "src/\n", "src/main": "edited", "src/added": "4"})
    before = look(repo)
    assert store.restore(key) == (2, 0, 0)
    assert [(repo / name).read_text() for name in ("src/main", "src/added")] == ["1", "4"]
    store.restore(store.undo)
    assert look(repo) == before


def test_a_tracked_file_is_captured_whatever_the_rules_say(store, repo):
    write(repo, {"build/kept": "4"})
    git(repo, "add", "-f", "build/kept")
    key = store.create(repo)
    shutil.rmtree(repo / "build")
    assert store.restore(key) == (1, 0, 2)
    assert [file.name for file in (repo / "build").iterdir()] == ["kept"]


def test_every_source_of_rules_counts(store, repo, home):
    write(repo, {".git/info/exclude": "a\n", "cache/.gitignore": "*\n", "cache/x": "", "a": "", "b": ""})
    write(repo, {"src/.gitignore": "\ufeff!keep.log\r\n", "src/keep.log": ""})
    home.write(".config/git/ignore", "b\n")
    summary = store.shelf.summary(store.create(repo))
    assert (summary["file_count"], summary["left_out"]["ignored"]) == (4, 6)


def test_nested_repositories_and_submodules_have_their_own_rules(store, repo, home):
    library = home.path / "library"
    write(library, {".gitignore": "*.o\n", "notes.log": "1"})
    for words in (["init"], ["add", "-A"], ["commit", "-m", "first"]):
        git(library, *words)
    git(repo, "submodule", "add", str(library), "module")
    git(repo, "clone", str(library), "nested")
    key = store.create(repo)
    for folder in ("module", "nested"):
        write(repo / folder, {"notes.log": "edited", "added.log": "2", "built.o": "3"})
    git(repo, "clone", str(library), "later")
    history = look(repo / "later/.git")
    assert store.restore(key)[:2] == (2, 3)
    for folder in ("module", "nested"):
        assert sorted(file.name for file in (repo / folder).iterdir()) == [".git", ".gitignore", "built.o", "notes.log"]
        assert (repo / folder / "notes.log").read_text() == "1"
    assert look(repo / "later/.git") == history


def test_an_ignored_file_in_the_way_stops_the_restore_before_it_starts(store, repo):
    key = store.create(repo)
    (repo / "src/main").unlink()
    write(repo, {"src/main/a.log": "precious", "added": "4"})
    before = look(repo)
    assert "a.log in it is ignored" in store.jobs().diff(key)["conflicts"][0]
    with pytest.raises(HerdpyError, match="nothing was changed"):
        store.restore(key)
    assert look(repo) == before


@pytest.mark.parametrize("path", ["build", ".env", ".git", ".git/refs"])
def test_a_path_that_is_itself_left_out_is_an_empty_capture(store, repo, path):
    key, before = store.create(repo / path), look(repo)
    assert (store.shelf.summary(key)["left_out_count"], store.restore(key), look(repo)) == (1, (0, 0, 0), before)
