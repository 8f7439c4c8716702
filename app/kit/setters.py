"""Make handles and buttons that do nothing but set parameters."""

from app.kit.scene.scene import Button, Handle


def handle_for(
    name: str,
    *,
    label: str,
    x: float,
    y: float,
    step: float,
    style: str = "ink",
    in_frame: bool = False,
) -> Handle:
    """Return a handle that is dragged sideways, and sets the parameter `name` to its x."""
    return Handle(
        id=name,
        label=label,
        x=x,
        y=y,
        move=lambda to, _: {name: to},
        step=(step, 0),
        style=style,
        in_frame=in_frame,
    )


def button_for(id: str, label: str, *, group: str, **values: object) -> Button:
    """Return a button that sets parameters to the fixed `values`."""
    return Button(id=id, label=label, group=group, press=lambda: values)
