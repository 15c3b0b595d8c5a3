"""Single steps through the bag and the party's menu."""
