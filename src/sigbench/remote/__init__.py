"""Other machines: those reached by SSH, and aarch64 under an emulator."""
