"""What is going on now: the clock, the fight, monsters, rests and the GM's requests for rolls."""
