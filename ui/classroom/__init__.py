"""A live class: a lecture, the teacher's place in it, and the room's votes."""
