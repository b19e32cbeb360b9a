"""What a client asks of a lesson, and what it is told. docs/protocol.md describes it."""
