"""What the app's own links say. The home page imports this, so it must stay light."""

ADD = "add"  # what the link says goes on top of what the visitor has chosen
