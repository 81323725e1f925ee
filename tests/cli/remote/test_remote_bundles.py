import subprocess

from tests.support.sshd import HOST


def test_a_workspace_goes_to_another_machine_and_back_through_pipes(here, there):
    def pipe(script):
        subprocess.run(["bash", "-o", "pipefail", "-c", script], env=here.env, check=True, capture_output=True)

    here.start()
    (pane,) = here.ids()
    here.shell(pane, "head -c 300000 /dev/urandom | base64; seq 30000")
    numbers = "\n".join(map(str, range(1, 30001)))
    pipe(f"herdpy export - | herdpy --remote {HOST} import -")
    assert numbers in there.text(pane) and there.pane(pane)["cwd"] == str(there.home.path)
    pipe(f"herdpy --remote {HOST} export - --workspace home | herdpy import -")
    assert len(here.ids()) == 2 and numbers in here.text(here.ids()[1])
