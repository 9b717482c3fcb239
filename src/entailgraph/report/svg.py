"""What drawings and charts share."""

from xml.etree.ElementTree import Element, SubElement


def canvas() -> Element:
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif"})
    add(svg, "rect", width="100%", height="100%", fill="white")
    return svg


def add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    element = SubElement(parent, tag, {k.replace("_", "-"): str(v) for k, v in attributes.items()})
    element.text = text
    return element


def set_size(svg: Element, width: int, height: int) -> None:
    svg.attrib |= {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
