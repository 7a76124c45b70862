"""Pages, menus and fields for a terminal app. It knows no product, and no terminal library."""
