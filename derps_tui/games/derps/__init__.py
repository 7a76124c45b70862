"""DERPS, by dozens, after TWERPS by Jeff and 'Manda Dee."""
