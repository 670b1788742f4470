"""The `companion` command. Each branch imports what it needs, so only the window loads Qt."""

import gc
import io
import os
import sys
from argparse import Namespace

from companion.cli.arguments import asked_language, parse
from companion.text.language import set_language, system_language


def _prepare_streams() -> None:
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # A windowed executable has no standard streams.
            setattr(sys, name, io.TextIOWrapper(io.BufferedRandom(io.FileIO(os.devnull, "r+")), "utf-8"))
        elif name != "stdin" and isinstance(stream, io.TextIOWrapper):
            # Redirected output on Windows would be cp1251, which lacks −, × and →.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


def _dispatch(arguments: Namespace) -> int:
    match arguments.command:
        case "run":
            from companion.cli.run import run_script

            return run_script(arguments.script, arguments.campaign)
        case "roll":
            from companion.cli.dice import roll

            return roll(" ".join(arguments.expression), arguments.dice, arguments.json)
        case "odds":
            from companion.cli.dice import odds

            return odds(
                arguments.bonus, arguments.difficulty, int(arguments.die), arguments.effort, arguments.json
            )
        case "read":
            from companion.cli.read import print_reading

            return print_reading(arguments.what, " ".join(arguments.text), arguments.json)
        case "recap":
            from companion.cli.recap import print_recap

            return print_recap(arguments.campaign)
        case "export":
            from companion.cli.dungeons import export_dungeon

            return export_dungeon(arguments.campaign, arguments.target, arguments.floor)
        case "import" if arguments.what == "dungeon":
            from companion.cli.dungeons import import_dungeon

            return import_dungeon(arguments.file, arguments.campaign, arguments.encoding, arguments.json)
        case "import":
            from companion.cli.importing import import_table

            return import_table(arguments)
        case "forecast":
            from companion.cli.preparing import print_forecast

            return print_forecast(arguments.campaign, arguments.scene, arguments.fights, arguments.json)
        case "paper":
            from companion.cli.preparing import write_paper

            return write_paper(arguments.campaign, arguments.target)
    from companion.cli.window import open_window

    return open_window(arguments)


def main(words: list[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    _prepare_streams()
    set_language(asked_language(words) or system_language())
    arguments = parse(words)
    if arguments.command is None:
        # The window's start makes almost no garbage, so the collector waits until it is up.
        gc.disable()
    else:
        gc.enable()
    # The program has no plugins for pydantic, which would search every installed package for them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    if sys.platform == "win32":
        # Drawing with no display, Qt finds none of Windows' fonts unless it is told where they are.
        os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%SYSTEMROOT%\Fonts"))

    from companion.model.basics.refusal import Refusal
    from companion.storage.errors import StorageError

    try:
        return _dispatch(arguments)
    except Refusal as refusal:
        from companion.text.refusals import explain

        print(explain(refusal), file=sys.stderr)
    except StorageError as error:
        from companion.text.storage import explain_storage

        print(explain_storage(error), file=sys.stderr)
    except BrokenPipeError:
        # The reader has gone, as with `| head`; keep Python's last flush from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        from companion.storage.error_log import record_error
        from companion.text.storage import explain_surprise

        print(explain_surprise(error, record_error(error)), file=sys.stderr)
        return 1
    return 2
