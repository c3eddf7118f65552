"""A TOTP secret, as testers paste it into the sheet."""

import hashlib
import re
import warnings
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import parse_qsl

from aurora_tui.secrecy.names import is_listed

SCHEME = "otpauth"
"""How the addresses begin that the QR codes for authenticator apps hold."""
FILLER = re.compile(r"[\s=\u200b-]")
FIXED_CODE = re.compile(r"\d{1,10}")
SHORTEST = 16
DIGESTS = {"SHA1": hashlib.sha1, "SHA256": hashlib.sha256, "SHA512": hashlib.sha512}
DIGITS = range(6, 11)
PERIODS = range(1, 121)


@dataclass(frozen=True)
class Totp:
    """A secret from which a new code follows in each period, as RFC 6238 says."""

    secret: str = field(repr=False)
    """In base32 capitals, without padding."""
    digits: int = 6
    period: int = 30
    algorithm: str = "SHA1"

    @classmethod
    def parse(cls, text: str) -> Self:
        """The secret in base32 or in an `otpauth://` address. Raises `ValueError`, which never quotes it."""
        text = text.strip()
        parts = _parameters(text) if text.lower().startswith(SCHEME) else {"secret": text}
        totp = cls(
            FILLER.sub("", parts.get("secret", "")).upper(),
            _number(parts, "digits", cls.digits, DIGITS),
            _number(parts, "period", cls.period, PERIODS),
            parts.get("algorithm", cls.algorithm).upper().replace("-", ""),
        )
        if totp.algorithm not in DIGESTS:
            raise ValueError(f"its algorithm is none of {', '.join(DIGESTS)}")
        try:
            totp.code_at(0)
        except ValueError:
            raise ValueError(f"it needs {SHORTEST} or more of the letters A to Z and digits 2 to 7") from None
        return totp

    def code_at(self, moment: float) -> str:
        """The code at a moment, in seconds since 1970."""
        import pyotp

        # It warns of a short secret, which is the server's choice.
        with warnings.catch_warnings(action="ignore"):
            maker = pyotp.TOTP(
                self.secret, digits=self.digits, digest=DIGESTS[self.algorithm], interval=self.period
            )
        return maker.at(int(moment))


def is_totp(column: str, text: str) -> bool:
    """Whether a cell is meant as a TOTP secret, and not as a code that never changes."""
    text = text.strip()
    if is_listed(column, "totp"):
        return not FIXED_CODE.fullmatch(text)
    return text.lower().startswith(SCHEME) or (is_listed(column, "code_or_totp") and len(text) >= SHORTEST)


def _parameters(address: str) -> dict[str, str]:
    if not address.lower().startswith(f"{SCHEME}://totp"):
        raise ValueError(f"only an address that begins with {SCHEME}://totp is understood")
    # pyotp's own reader refuses what authenticator apps take, such as two spellings of the issuer.
    query = address.rpartition("?")[2].replace("&amp;", "&")
    return {name.lower(): value for name, value in parse_qsl(query)}


def _number(parts: dict[str, str], name: str, default: int, allowed: range) -> int:
    text = parts.get(name, str(default))
    if text not in map(str, allowed):
        raise ValueError(f"its {name} must be from {allowed[0]} to {allowed[-1]}")
    return int(text)
