from ledgehop.goals import BeatTrainerGoal, EventCondition, HealGoal, InteractGoal, NavigateGoal, PickUpGoal

MISSION_NAME = "stop_the_teams"

GOALS = [
    HealGoal("Lilycove"),
    InteractGoal("Old Woman", "Mt. Pyre Summit", EventCondition("got_magma_emblem")),
    NavigateGoal("Jagged Pass", (21, 15), until=EventCondition("opened_magma_hideout")),
    BeatTrainerGoal("Maxie", "Magma Hideout 4F"),
    InteractGoal("Captain Stern", "Slateport City", EventCondition("met_stern_at_harbor")),
    InteractGoal("Captain Stern", "Slateport Harbor", EventCondition("submarine_stolen")),
    PickUpGoal("Master Ball", "Aqua Hideout B1F", optional=True),
    InteractGoal("Matt", "Aqua Hideout B2F", EventCondition("team_aqua_escaped")),
]
