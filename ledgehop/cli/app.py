"""Puts the subcommands together."""

import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from ledgehop import __version__
from ledgehop.cli.exits import discard_output
from ledgehop.core.errors import BadInput, Cancelled

_COMMANDS = (
    *("play", "do", "status", "pokedex", "check", "probe"),
    *("report", "trace", "replay"),
    *("batch", "compare", "tune"),
    *("agent", "mcp", "rl"),
)
"""Each is a module here, with a function or a `Typer` of the same name."""


def _with_bare_flags(parameters: list[Any]) -> list[Any]:
    """Typer's help would show a flag as `--fresh <bool>`, as if it took a value."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """With --rescue the model is that of `play`, so a command that passes options on leaves it among them."""
        if ctx.ignore_unknown_options and "--rescue" in args:
            self.params = [each for each in self.params if each.name not in ("model", "url", "timeout", "context")]
        return super().parse_args(ctx, args)


class _Commands(_Group):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Typer would follow the last of two values, and drop the first without a word."""
        command: Any = self
        for word in args:
            command = getattr(command, "commands", {}).get(word, command)
        given = [word.partition("=")[0] for word in args]
        for option in command.params:
            repeatable = option.multiple or getattr(option, "is_flag", False)
            if not repeatable and (name := option.opts[0]).startswith("--") and given.count(name) > 1:
                raise BadInput(f"{name} takes one value, and is given {given.count(name)} times")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:  # Typer would exit with 1, which means that a goal failed
            discard_output(sys.stdout)
            raise Cancelled("the output was closed") from None


def build_app(arguments: list[str]) -> typer.Typer:
    """Imports only the command that is asked for, so that `play` does not wait a second for the SciPy of `batch`."""
    app = typer.Typer(cls=_Commands, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_ledgehop)
    being_completed = (os.environ.get("COMP_WORDS") or os.environ.get("_TYPER_COMPLETE_ARGS", "")).split()[1:]
    for name in [name for name in (arguments or being_completed)[:1] if name in _COMMANDS] or _COMMANDS:
        command = getattr(import_module(f"ledgehop.cli.{name}"), name)
        if isinstance(command, typer.Typer):
            for inner in command.registered_commands:
                inner.cls = _Command
            app.add_typer(command, name=name, cls=_Group)
        else:
            app.command(cls=_Command)(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"ledgehop {__version__}")
        raise typer.Exit


def _ledgehop(
    _version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Plays Pokémon unattended, from a list of goals."""
