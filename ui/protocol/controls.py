"""Controls as the browser draws them. See `Control` in assets/stage/types.js."""

from typing import Any

from ..controls import Choice, Control, Counter, Number, Points, Scale, Several, Text, Toggle
from ..numbers import show
from ..settings import Settings
from ..sources import UPLOAD


def _described(control: Control, value: Any) -> dict[str, Any]:
    match control:
        case Number(low=low, high=high, step=step):
            return {"kind": "Number", "value": value, "low": low, "high": high, "step": step}
        case Scale():
            stops = sorted({*control.stops, value})
            texts = [show(stop, "g") for stop in stops]
            return {"kind": "Scale", "value": value, "stops": stops, "texts": texts}
        case Choice() | Several():
            kind = "Choice" if isinstance(control, Choice) else "Several"
            options = [p for p in control.options.items() if p[0] != UPLOAD or value == UPLOAD]
            return {"kind": kind, "value": control.write(value), "options": options}
        case Toggle():
            return {"kind": "Toggle", "value": value}
        case Counter():
            return {"kind": "Counter", "value": value, "high": control.most}
        case Text():
            return {"kind": "Text", "value": value, "high": control.longest}
    return {"kind": "Points", "value": value}


def described(settings: Settings) -> list[dict[str, Any]]:
    return [
        {"name": name, "label": control.label, "help": control.help, "off": control.off}
        | {"more": control.more}
        | _described(control, settings.values[name])
        for name, control in settings.controls.items()
        if not control.hidden or isinstance(control, Points)
    ]
