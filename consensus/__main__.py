"""The process behind the `consensus` command and `python -m consensus`."""

import errno
import gc
import sys
import warnings


def main() -> None:
    # At the default threshold, collections that free nothing take a quarter of the time to import LiteLLM.
    gc.set_threshold(50_000)
    if not sys.warnoptions:
        # Those of our dependencies are meant for developers.
        warnings.simplefilter("ignore")
    try:
        if _answered_as_hook(sys.argv[1:]):
            return
        from consensus.cli.app import app

        app(prog_name="consensus")
    except KeyboardInterrupt:
        # Before a command began: from then on, `cli.failures` answers.
        print("Interrupted.", file=sys.stderr)
        sys.exit(130)
    except Exception as error:
        cause = error.__cause__ or error
        if isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT):
            # From --help or --version. Dropping the stream spares a second failure at exit.
            sys.stdout = None
            print(f"Error: The output could not be written: {cause.strerror}.", file=sys.stderr)
            sys.exit(2)
        # Python's own exit code would be 1, which means FAIL.
        print(f"consensus could not start: {error!r}. Try installing it again.", file=sys.stderr)
        sys.exit(70)
    finally:
        # Spares the last collections, which walk all of LiteLLM. Exit handlers still run.
        gc.freeze()


def _answered_as_hook(arguments: list[str]) -> bool:
    """Before Typer, which is slow to import, and whose exit code for bad usage would block the agent."""
    match arguments:
        case ["hook", "start" | "stop" | "plan" as name, *flags] if not {"-h", "--help"} & set(flags):
            try:
                from consensus.integrations.hooks.process import run

                run(name, flags)
            except Exception:
                print('{"systemMessage": "consensus could not start, so nothing was checked. Reinstall it."}')
            return True
    return False


if __name__ == "__main__":
    main()
