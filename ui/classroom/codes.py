"""The teacher's secret, and the short code that the room is known by.

The code is a slow hash of the secret. So a server that has restarted, or another behind the same
proxy, can tell who owns a code with nothing stored, and nobody can work back from the code.
"""

import re
from hashlib import scrypt
from secrets import token_urlsafe

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # without those that are mistaken for each other
CODE = re.compile(f"[{LETTERS}]{{6}}")


def new_secret() -> str:
    return token_urlsafe(18)


def code_of(secret: str) -> str:
    digest = scrypt(secret.encode(errors="replace"), salt=b"chalkplot room", n=2**14, r=8, p=1)
    number = int.from_bytes(digest)
    return "".join(LETTERS[number // len(LETTERS) ** i % len(LETTERS)] for i in range(6))
