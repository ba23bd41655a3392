"""Key presses as chords such as "Ctrl+Shift+S", the same on every keyboard layout."""

import sys

import pygame

_LETTER_PLACES = dict(zip(range(4, 30), "ABCDEFGHIJKLMNOPQRSTUVWXYZ", strict=True))
_DIGIT_PLACES = dict(zip(range(30, 40), "1234567890", strict=True))
_SIGN_PLACES = {45: "-", 46: "+", 47: "[", 48: "]", 54: ",", 55: "."}
_KEYPAD_PLACES = dict(zip(range(89, 99), "1234567890", strict=True))
KEY_NAMES = {
    pygame.K_SPACE: "Space",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_TAB: "Tab",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_DELETE: "Del",
    pygame.K_LEFT: "Left",
    pygame.K_RIGHT: "Right",
    pygame.K_UP: "Up",
    pygame.K_DOWN: "Down",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "PgUp",
    pygame.K_PAGEDOWN: "PgDn",
    pygame.K_EQUALS: "+",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
    **{pygame.K_F1 + index: f"F{index + 1}" for index in range(12)},
}

DIRECTIONS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


def chord_of(key: int, scancode: int, mod: int) -> str:
    """Digits go by their place, since AZERTY needs Shift for them. Letters go by their label, since QWERTZ
    moves Z, and by their place when the label is not Latin."""
    name = _DIGIT_PLACES.get(scancode) or _KEYPAD_PLACES.get(scancode) or KEY_NAMES.get(key)
    if name is None and 32 < key < 127:
        name = chr(key).upper()
    name = name or _LETTER_PLACES.get(scancode) or _SIGN_PLACES.get(scancode)
    if name is None:
        return ""
    control = pygame.KMOD_CTRL | (pygame.KMOD_META if sys.platform == "darwin" else 0)
    shifted = mod & pygame.KMOD_SHIFT and name[0].isalpha()
    held = (("Ctrl+", mod & control), ("Alt+", mod & pygame.KMOD_ALT), ("Shift+", shifted))
    return "".join(prefix for prefix, down in held if down) + name


def shown(chord: str) -> str:
    return chord.replace("Ctrl+", "Cmd+") if sys.platform == "darwin" else chord
