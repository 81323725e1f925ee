def test_an_attached_client_follows_an_upgrade_and_an_old_server_says_how_to_get_one(stopped):
    def install(version):
        return stopped.home.write("site/sitecustomize.py", f"import herdpy\nherdpy.__version__ = {version!r}\n")

    stopped.env |= {"PYTHONPATH": str(install("1.0").parent), "PYTHONDONTWRITEBYTECODE": "1"}
    old = stopped.attach()
    old.wait_text("$")
    stopped.shell(None, "word=alive")
    install("2.0")
    new = stopped.attach(size=(200, 30))
    assert new.wait_exit() == 1
    assert "herdpy server restart" in new.text()
    assert stopped.cli("server", "restart")["server"]["version"] == "2.0"
    stopped.enter(None, "echo still-$word")
    old.wait_text("still-alive")
