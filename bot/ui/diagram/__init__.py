"""Pictures of a body: its wounds and armour, or its chances on a hit table. Pure, and safe to call from any thread."""

from bot.ui.diagram.chances import draw_chances
from bot.ui.diagram.picture import Picture
from bot.ui.diagram.wounds import draw_body

__all__ = ["Picture", "draw_body", "draw_chances"]
