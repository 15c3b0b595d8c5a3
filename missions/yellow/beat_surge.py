from ledgehop.goals import BestMovesGoal, GiftGoal, GymGoal, SpeciesCondition, TeachGoal

MISSION_NAME = "beat_surge"

NIDOKING = SpeciesCondition("Nidoking", in_party=True)

GOALS = [
    TeachGoal("Bubblebeam", "Nidoking", only_if=NIDOKING, optional=True),
    GiftGoal("Bicycle", "Clerk", "Bike Shop", optional=True),
    GymGoal("Vermilion"),
    TeachGoal("Thunderbolt", "Nidoking", forget="Double Kick", only_if=NIDOKING, optional=True),
    BestMovesGoal(only_if=~NIDOKING),
]
