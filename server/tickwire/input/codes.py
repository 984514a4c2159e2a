"""The numbers that input events carry. They are Doriax's, which are GLFW's."""

from enum import IntEnum, IntFlag


class Key(IntEnum):
    """A key, named for what its place holds on a US keyboard."""

    UNKNOWN = -1
    SPACE = 32
    APOSTROPHE = 39
    COMMA = 44
    MINUS = 45
    PERIOD = 46
    SLASH = 47
    DIGIT_0, DIGIT_1, DIGIT_2, DIGIT_3, DIGIT_4 = range(48, 53)
    DIGIT_5, DIGIT_6, DIGIT_7, DIGIT_8, DIGIT_9 = range(53, 58)
    SEMICOLON = 59
    EQUAL = 61
    A, B, C, D, E, F, G, H, I, J, K, L, M = range(65, 78)  # noqa: E741
    N, O, P, Q, R, S, T, U, V, W, X, Y, Z = range(78, 91)  # noqa: E741
    LEFT_BRACKET, BACKSLASH, RIGHT_BRACKET = range(91, 94)
    GRAVE_ACCENT = 96
    WORLD_1, WORLD_2 = range(161, 163)
    ESCAPE, ENTER, TAB, BACKSPACE, INSERT, DELETE = range(256, 262)
    RIGHT, LEFT, DOWN, UP, PAGE_UP, PAGE_DOWN, HOME, END = range(262, 270)
    CAPS_LOCK, SCROLL_LOCK, NUM_LOCK, PRINT_SCREEN, PAUSE = range(280, 285)
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12 = range(290, 302)
    F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24, F25 = range(302, 315)
    KP_0, KP_1, KP_2, KP_3, KP_4, KP_5, KP_6, KP_7, KP_8, KP_9 = range(320, 330)
    KP_DECIMAL, KP_DIVIDE, KP_MULTIPLY, KP_SUBTRACT = range(330, 334)
    KP_ADD, KP_ENTER, KP_EQUAL = range(334, 337)
    LEFT_SHIFT, LEFT_CONTROL, LEFT_ALT, LEFT_SUPER = range(340, 344)
    RIGHT_SHIFT, RIGHT_CONTROL, RIGHT_ALT, RIGHT_SUPER = range(344, 348)
    MENU = 348


class Modifier(IntFlag):
    SHIFT = 1
    CONTROL = 2
    ALT = 4
    SUPER = 8
    CAPS_LOCK = 16
    NUM_LOCK = 32


class MouseButton(IntEnum):
    LEFT, RIGHT, MIDDLE, BACK, FORWARD = range(5)


class GamepadButton(IntEnum):
    A, B, X, Y, LEFT_BUMPER, RIGHT_BUMPER, BACK, START, GUIDE = range(9)
    LEFT_THUMB, RIGHT_THUMB, DPAD_UP, DPAD_RIGHT, DPAD_DOWN, DPAD_LEFT = range(9, 15)


class GamepadAxis(IntEnum):
    """Each runs from -1 to 1. A stick's y is positive downward, and a trigger rests at -1."""

    LEFT_X, LEFT_Y, RIGHT_X, RIGHT_Y, LEFT_TRIGGER, RIGHT_TRIGGER = range(6)
