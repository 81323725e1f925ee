import os

from herdpy.cli.launch import ensure_server
from herdpy.persist import layout_file
from herdpy.persist.named_files import read_named, refusing, write_named
from herdpy.protocol.client import Client
from herdpy.protocol.command import Json
from herdpy.protocol.commands import layout_file as commands
from herdpy.system.paths import SessionPaths


def export(command: commands.LayoutExportFile, paths: SessionPaths) -> Json:
    file = None if command.file == "-" else command.file
    with Client(paths) as client:
        result = client.call(
            commands.LayoutToText(workspace_id=command.workspace_id, folder=file and os.path.dirname(file))
        )
    if file:
        with refusing("write", file):
            write_named(file, result["text"].encode())
    return result


def apply(command: commands.LayoutApplyFile, paths: SessionPaths) -> Json:
    folder = os.path.dirname(command.file) if command.file != "-" and os.path.isfile(command.file) else os.getcwd()
    with refusing("apply", command.file):
        text = layout_file.decode(read_named(command.file, layout_file.MAX_BYTES))
        layout_file.parse(text, folder)  # A bad file starts no server.
        ensure_server(paths)
        with Client(paths) as client:
            return client.call(
                commands.LayoutFromText(
                    text=text, folder=folder, workspace_id=command.workspace_id, focus=command.focus
                )
            )
