"""DeRP, the Descriptive Role-Playing System, by Evil Wizard."""
