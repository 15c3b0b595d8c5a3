"""Scripts that read a running game and write `data/`, and the parts to write one's own from."""

from ledgehop import require_full_name
from ledgehop.core.user_files import read_model, write_model
from ledgehop.probes.catalog import read_catalog
from ledgehop.probes.city import Survey, survey_cities
from ledgehop.probes.encounters import Resident, residents
from ledgehop.probes.ram import Change, find_changes
from ledgehop.probes.session import open_probe, rewinding
from ledgehop.tools.gamedata.map_drawing import draw_image, draw_text

__all__ = [
    "Change",
    "Resident",
    "Survey",
    "draw_image",
    "draw_text",
    "find_changes",
    "open_probe",
    "read_catalog",
    "read_model",
    "residents",
    "rewinding",
    "survey_cities",
    "write_model",
]

require_full_name(__name__)
