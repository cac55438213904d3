"""Running firmware on an ATmega2560: in the simulator, or on a board."""
