from ledgehop.goals import BeatTrainerGoal, EventCondition, HealGoal, InteractGoal, PickUpGoal, SuppliesGoal

MISSION_NAME = "stop_the_teams"

GOALS = [
    SuppliesGoal({"Super Repel": 14, "Hyper Potion": 5}, "Fortree"),
    HealGoal("Lilycove"),
    InteractGoal("Old Woman", "Mt. Pyre Summit", EventCondition("got_magma_emblem")),
    PickUpGoal("Rare Candy", "Mt. Pyre Summit", optional=True),
    BeatTrainerGoal("Maxie", "Magma Hideout 4F"),
    InteractGoal("Captain Stern", "Slateport City", EventCondition("met_stern_at_harbor")),
    InteractGoal("Archie", "Slateport Harbor", EventCondition("submarine_stolen")),
    PickUpGoal("Master Ball", "Aqua Hideout B1F", optional=True),
    PickUpGoal("Max Elixir", "Aqua Hideout B1F", optional=True),
    InteractGoal("Matt", "Aqua Hideout B2F", EventCondition("team_aqua_escaped")),
]
