"""The server around the pages: routes, worker processes, warming and housekeeping."""
