from ledgehop.goals import BeatTrainerGoal, EventCondition, HealGoal, InteractGoal, PickUpGoal, SuppliesGoal

MISSION_NAME = "stop_the_teams"

GOALS = [
    HealGoal("Lilycove"),
    InteractGoal("Old Woman", "Mt. Pyre Summit", EventCondition("got_magma_emblem")),
    SuppliesGoal(
        {
            "Hyper Potion": 10,
            "Full Heal": 4,
            "Revive": 3,
            "Max Repel": 12,
            "Escape Rope": 3,
            "X Special": 12,
            "X Attack": 6,
            "X Speed": 4,
        },
        "Lilycove",
    ),
    BeatTrainerGoal("Maxie", "Magma Hideout 4F"),
    InteractGoal("Captain Stern", "Slateport City", EventCondition("met_stern_at_harbor")),
    InteractGoal("Archie", "Slateport Harbor", EventCondition("submarine_stolen")),
    PickUpGoal("Master Ball", "Aqua Hideout B1F", optional=True),
    InteractGoal("Matt", "Aqua Hideout B2F", EventCondition("team_aqua_escaped")),
]
