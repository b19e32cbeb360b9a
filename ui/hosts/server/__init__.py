"""The server around the pages: routes, the pool of helpers, warming and housekeeping."""
