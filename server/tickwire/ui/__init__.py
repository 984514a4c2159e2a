"""Widgets, their layout, and the pointers that they capture."""

from tickwire.ui.anchors import AnchorPreset, LayoutComponent
from tickwire.ui.button import Button, ButtonComponent
from tickwire.ui.component import UIComponent
from tickwire.ui.container import Container, ContainerType
from tickwire.ui.drawing_pad import DrawingPad
from tickwire.ui.image import Image, WidgetOptions
from tickwire.ui.ink import Stroke
from tickwire.ui.joystick import Joystick, JoystickComponent
from tickwire.ui.panel import Panel, PanelComponent
from tickwire.ui.pen import DrawingPadComponent
from tickwire.ui.progressbar import Progressbar, ProgressbarType
from tickwire.ui.scroll_view import ScrollView, ScrollViewComponent
from tickwire.ui.scrollbar import Scrollbar, ScrollbarComponent, ScrollbarType
from tickwire.ui.text_edit import TextEdit, TextEditComponent
from tickwire.ui.touch_area import TouchArea

__all__ = [
    "AnchorPreset",
    "Button",
    "ButtonComponent",
    "Container",
    "ContainerType",
    "DrawingPad",
    "DrawingPadComponent",
    "Image",
    "Joystick",
    "JoystickComponent",
    "LayoutComponent",
    "Panel",
    "PanelComponent",
    "Progressbar",
    "ProgressbarType",
    "ScrollView",
    "ScrollViewComponent",
    "Scrollbar",
    "ScrollbarComponent",
    "ScrollbarType",
    "Stroke",
    "TextEdit",
    "TextEditComponent",
    "TouchArea",
    "UIComponent",
    "WidgetOptions",
]
