"""What a hunt tells the trace."""

from ledgehop.core.state import Pokemon
from ledgehop.tools.dialogue.context import MissionContext

__all__ = ["note_find", "note_hunt"]


def note_hunt(ctx: MissionContext, target: str, encounters: int, odds: float | None) -> None:
    """A `hunt` event: at the start of a hunt, at each of its checkpoints, and at its end.

    `odds` says one in how many encounters passes, and is None for a filter that is a function. Between two events,
    `ctx.progress.encounters` has the count.
    """
    ctx.note("hunt", target=target, encounters=encounters, odds=odds and round(odds, 1))


def note_find(ctx: MissionContext, pokemon: Pokemon, *, shiny: bool) -> None:
    """A `found` event, while the Pokémon is on the screen. `encounters` is None for a shiny that nobody looked for."""
    ctx.note(
        "found",
        species=pokemon.species.name,
        level=pokemon.level,
        shiny=shiny,
        ivs=list(pokemon.ivs),
        nature=pokemon.traits.nature,
        ability=pokemon.traits.ability,
        encounters=ctx.progress.encounters,
    )
