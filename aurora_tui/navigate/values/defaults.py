"""Values that reach no real person: example.com and 555-01xx numbers are reserved for fiction."""

DEFAULT_VALUES = {
    "email": "tester@example.com",
    "username": "aurora_tester",
    "password": "Aurora#Test2024",
    "phone": "2025550143",
    "first_name": "Aurora",
    "last_name": "Tester",
    "full_name": "Aurora Tester",
    "street": "1 Example Street",
    "city": "Springfield",
    "state": "Massachusetts",
    "zip": "01101",
    "country": "United States",
    "birth_date": "1990-01-15",
    "age": "35",
    "pin": "2468",
    "search": "blue",
    "message": "This is a test",
}
