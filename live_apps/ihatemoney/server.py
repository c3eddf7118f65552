"""I Hate Money's server: `server.py seed DATA` or `server.py serve DATA PORT`."""

import sys
from datetime import date, timedelta
from pathlib import Path
from types import SimpleNamespace

import email_validator
from flask import Flask
from ihatemoney.currency_convertor import CurrencyConverter
from ihatemoney.models import Bill, Person, Project, db
from ihatemoney.run import create_app
from ihatemoney.utils import generate_password_hash

from live_apps.offline import stay_offline

MEMBERS = ("Ines", "Marek", "Tomoko")
BILLS = (
    ("Water bill", "Ines", 54),
    ("Light bulbs", "Marek", 12),
    ("Pizza night", "Tomoko", 33),
    ("Farm market", "Ines", 27),
)


def build(data: Path) -> Flask:
    """The Flask app, with its database in `data` and with nothing that asks another machine."""
    # The email check and the currency rates would each ask another machine.
    email_validator.CHECK_DELIVERABILITY = False
    CurrencyConverter.get_rates = lambda converter: dict.fromkeys(converter.get_currencies(), 1.0)
    settings = SimpleNamespace(
        SQLALCHEMY_DATABASE_URI=f"sqlite:///{data / 'ihatemoney.db'}",
        SECRET_KEY="only-for-tests",
        SESSION_COOKIE_SECURE=False,
        PASSWORD_HASH_METHOD="pbkdf2:sha256:1",
        MAIL_SUPPRESS_SEND=True,
        # The demo is a way round the log-in.
        ACTIVATE_DEMO_PROJECT=False,
        # Its count of log-ins is kept in memory, and would outlive a reset.
        RATELIMIT_ENABLED=False,
    )
    return create_app(settings)


def seed() -> None:
    """Create the first project, with its members and bills."""
    project = Project(
        id="maple-house",
        name="Maple House",
        password=generate_password_hash("Juniper-7305"),
        contact_email="house@example.com",
        default_currency=CurrencyConverter.no_currency,
    )
    members = {name: Person(name=name, project=project) for name in MEMBERS}
    db.session.add_all([project, *members.values()])
    db.session.commit()
    for days_ago, (what, payer, amount) in enumerate(reversed(BILLS), 1):
        bill = Bill(
            what=what,
            amount=amount,
            date=date.today() - timedelta(days=days_ago),
            payer_id=members[payer].id,
            owers=list(members.values()),
            original_currency=project.default_currency,
            project_default_currency=project.default_currency,
        )
        db.session.add(bill)
        db.session.commit()


def main(action: str, data: str, port: str = "") -> None:
    """Carry out the command line: `seed DATA` or `serve DATA PORT`."""
    stay_offline()
    app = build(Path(data))
    if action == "seed":
        with app.app_context():
            seed()
    else:
        app.run("127.0.0.1", int(port), debug=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
