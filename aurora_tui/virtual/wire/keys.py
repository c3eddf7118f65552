"""Android's key codes."""

from string import ascii_uppercase, digits

LAST_CODE = 316
NAMES = {
    3: "HOME",
    4: "BACK",
    5: "CALL",
    6: "ENDCALL",
    **dict(enumerate(digits, 7)),
    17: "STAR",
    18: "POUND",
    19: "DPAD_UP",
    20: "DPAD_DOWN",
    21: "DPAD_LEFT",
    22: "DPAD_RIGHT",
    23: "DPAD_CENTER",
    24: "VOLUME_UP",
    25: "VOLUME_DOWN",
    26: "POWER",
    27: "CAMERA",
    **dict(enumerate(ascii_uppercase, 29)),
    55: "COMMA",
    56: "PERIOD",
    61: "TAB",
    62: "SPACE",
    66: "ENTER",
    67: "DEL",
    69: "MINUS",
    70: "EQUALS",
    76: "SLASH",
    77: "AT",
    81: "PLUS",
    82: "MENU",
    84: "SEARCH",
    91: "MUTE",
    111: "ESCAPE",
    112: "FORWARD_DEL",
    122: "MOVE_HOME",
    123: "MOVE_END",
    164: "VOLUME_MUTE",
    187: "APP_SWITCH",
    223: "SLEEP",
    224: "WAKEUP",
    279: "PASTE",
}
CODES = {name: code for code, name in NAMES.items()}
CHARACTERS = {
    **{name: name.lower() for name in digits + ascii_uppercase},
    "STAR": "*",
    "POUND": "#",
    "COMMA": ",",
    "PERIOD": ".",
    "SPACE": " ",
    "MINUS": "-",
    "EQUALS": "=",
    "SLASH": "/",
    "AT": "@",
    "PLUS": "+",
}


def key_name(code: int) -> str:
    """The name of a key code, without `KEYCODE_`."""
    return NAMES.get(code, "UNKNOWN")
