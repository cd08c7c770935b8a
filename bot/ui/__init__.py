"""Cards, buttons and pictures, drawn from views that already have their secrets taken out."""
