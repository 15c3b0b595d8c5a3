from ledgehop.missions.kanto import beat_misty as on_red

MISSION_NAME = on_red.MISSION_NAME

GOALS = [goal for goal in on_red.GOALS if not goal.optional]  # those fetch what lies elsewhere in this game
