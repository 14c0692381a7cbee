"""Only a secret's digest is ever stored or compared."""

import hashlib
import secrets


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def digest(secret: str) -> str:
    # A fast hash is enough: the secret is 192 random bits, not a password.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
