import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from herdpy.errors import HerdpyError
from herdpy.system.worktrees import Repository
from tests.api.repository import git, make_repository
from tests.support.home import wait_for


@pytest.fixture
def project(home, monkeypatch):
    monkeypatch.setenv("HOME", str(home.path))
    return make_repository(home)


@pytest.fixture
def herd(stopped, project):
    stopped.start(cwd=project)
    return stopped


def refusal(action, *arguments):
    with pytest.raises(HerdpyError) as caught:
        action(*arguments)
    return caught.value.code


def groups(herd):
    workspaces = herd.call("workspace.list")["workspaces"]
    return [(each["label"], each.get("worktree", {}).get("is_linked_worktree")) for each in workspaces]


def test_a_worktree_is_grouped_under_its_repository_also_after_a_restart(herd, home):
    herd.call("workspace.create", cwd=str(home.path), label="other")
    made = herd.cli("worktree", "create", "--branch", "fix/login")
    assert git(home, made["root_pane"]["cwd"], "branch", "--show-current") == "fix/login"
    assert not made["workspace"]["focused"]
    assert groups(herd) == [("project", False), ("fix/login", True), ("other", None)]
    herd.restart()
    assert groups(herd) == [("project", False), ("fix/login", True), ("other", None)]


def test_the_workspace_opens_although_the_caller_left_during_the_checkout(herd, home):
    hook = "#!/bin/sh\ntouch ~/began; until [ -e ~/go ]; do sleep 0.01; done\n"
    home.write("project/.git/hooks/post-checkout", hook, executable=True)
    with herd.connect() as connection:
        connection.sendall(b'{"id": "1", "method": "worktree.create", "params": {"branch": "slow"}}\n')
        wait_for((home.path / "began").exists)
    for _ in range(3):  # The server has noticed the hang-up by the time that it answers these.
        herd.call("ping")
    home.write("go", "")
    wait_for(lambda: ("slow", True) in groups(herd))


def test_a_path_that_cannot_be_made_leaves_no_branch(herd, home, project):
    assert herd.fails("worktree", "create", "--branch", "new", "--path", "project/file/below")["code"] == "invalid_path"
    assert git(home, project, "branch", "--list", "new") == ""


def test_a_setting_places_the_checkouts(herd, home):
    herd.configure('[worktrees]\ndirectory = "~/trees"')
    herd.call("server.reload_config")
    assert herd.call("worktree.create", branch="a/b")["worktree"]["path"] == str(home.path / "trees/project/a-b")


def test_a_group_closes_together_and_its_checkouts_stay(herd, home):
    herd.call("workspace.create", cwd=str(home.path), label="other")
    path = Path(herd.call("worktree.create")["worktree"]["path"])
    herd.call("workspace.close", workspace_id="w1", close_group=True)
    assert groups(herd) == [("other", None)] and path.exists()


def test_open_finds_the_workspace_or_makes_it(herd, home, project):
    git(home, project, "worktree", "add", "-b", "old", "../elsewhere")
    first = herd.cli("worktree", "open", "--path", "elsewhere")
    again = herd.cli("worktree", "open", "--branch", "old", "--focus")
    assert (first["already_open"], again["already_open"], again["workspace"]["focused"]) == (False, True, True)
    listed = herd.cli("worktree", "list")["worktrees"]
    assert [(each["branch"], each["open_workspace_id"]) for each in listed] == [("main", "w1"), ("old", "w2")]
    assert herd.fails("worktree", "open", "--branch", "none")["code"] == "worktree_not_found"
    assert herd.fails("worktree", "list", "--cwd", home.path)["code"] == "not_git_worktree"


def test_removing_keeps_the_branch_and_refuses_uncommitted_work(herd, home, project):
    git(home, project, "config", "status.showUntrackedFiles", "no")
    path = Path(herd.call("worktree.create", branch="work")["worktree"]["path"])
    (path / "notes").write_text("precious")
    assert herd.fails("worktree", "remove", "--workspace", "w2")["code"] == "dirty_worktree_requires_force"
    assert (path / "notes").exists() and len(groups(herd)) == 2
    assert herd.fails("worktree", "remove", "--workspace", "w1", "--force")["code"] == "not_linked_worktree"
    herd.cli("worktree", "remove", "--workspace", "w2", "--force")
    assert not path.exists() and len(groups(herd)) == 1
    assert git(home, project, "branch", "--list", "work") == "work"
    shutil.rmtree(herd.call("worktree.create", branch="work")["worktree"]["path"])
    herd.call("worktree.remove", workspace_id="w3")
    assert len(herd.call("worktree.list")["worktrees"]) == 1


def test_a_slow_checkout_holds_nothing_up_and_names_do_not_collide(herd, home):
    hook = '#!/bin/sh\ntouch "$HOME/began"; until [ -e "$HOME/go" ]; do sleep 0.05; done\n'
    home.write("project/.git/hooks/post-checkout", hook, executable=True)
    with ThreadPoolExecutor() as pool:
        made = [pool.submit(herd.call, "worktree.create") for _ in range(2)]
        wait_for((home.path / "began").exists)
        herd.shell("p1", "touch ~/go")
        assert {each.result()["worktree"]["branch"] for each in made} == {"worktree-1", "worktree-2"}


@pytest.mark.parametrize("branch", ["$(touch${IFS}x);'é'", "a/b", "é" * 100])
def test_a_branch_name_stays_text(home, project, branch):
    repository = Repository(str(project))
    path = Path(repository.add(repository.unused_path(str(home.path / "all"), branch), branch, None).path)
    assert path.parent == home.path / "all/project"
    assert Repository(str(path)).source.branch == branch


def test_a_refusal_leaves_no_branch_behind(home, project):
    add, free = Repository(str(project)).add, str(home.path / "free")
    for branch in ("--force", "-b", "../x", "a b", "HEAD", "@{-1}"):
        assert refusal(add, free, branch, None) == "invalid_branch"
    assert refusal(add, free, "new", "--orphan") == "invalid_base"
    assert refusal(add, free, "main", None) == "worktree_exists"
    assert refusal(add, str(home.path), "new", None) == "worktree_exists"
    assert git(home, project, "branch") == "* main"


def test_a_branch_starts_from_its_base_or_from_the_remote_branch_of_its_name(home, project):
    first = git(home, project, "rev-parse", "HEAD")
    git(home, project, "branch", "theirs")
    git(home, project, "commit", "--allow-empty", "-m", "second")
    git(home, home.path, "clone", "project", "clone")
    add = Repository(str(home.path / "clone")).add
    assert git(home, add(str(home.path / "a"), "mine", "HEAD~1").path, "rev-parse", "HEAD") == first
    assert git(home, add(str(home.path / "b"), "theirs", None).path, "rev-parse", "@{upstream}") == first
    assert refusal(add, str(home.path / "c"), "origin/theirs", None) == "invalid_branch"


def test_a_worktree_in_an_ignored_folder_of_another_counts_as_unsaved_work(home, project):
    home.write("project/.git/info/exclude", "trees\n")
    for path in ("../outer", "../outer/trees/inner"):
        git(home, project, "worktree", "add", path)
    notes = home.write("outer/trees/inner/notes", "precious")
    repository = Repository(str(home.path / "outer"))
    assert refusal(repository.remove, repository.source, False) == "dirty_worktree_requires_force"
    assert notes.exists()


@pytest.mark.parametrize("path", ["relative", "~\0", "/a\0", "/a\ud800"], ids=ascii)
def test_what_is_no_path_is_refused(herd, path):
    assert refusal(lambda: herd.call("worktree.create", path=path)) == "invalid_params"


def test_commits_on_no_branch_count_as_unsaved_work(home, project):
    git(home, project, "worktree", "add", "--detach", "../loose")
    git(home, home.path / "loose", "commit", "--allow-empty", "-m", "only here")
    repository = Repository(str(home.path / "loose"))
    assert refusal(repository.remove, repository.source, False) == "dirty_worktree_requires_force"


def test_people_are_told_in_one_line(herd):
    window = herd.attach("worktree", "create", "--branch", "x", size=(300, 10))
    window.wait_text(f"pane p2 in tab t2 of workspace w2, at '{herd.home.path}/.herdpy/worktrees/project/x'")
    window = herd.attach("worktree", "list", size=(300, 10))
    assert window.wait_exit() == 0
    assert [row.split()[0] for row in window.rows() if row.strip()] == ["BRANCH", "main", "x"]
