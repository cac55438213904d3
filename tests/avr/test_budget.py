"""How many signatures the simulator is asked for."""

from sigbench.measure.avr_sampling import STEADY, VARYING


def test_a_signature_of_minutes_is_simulated_once():
    for budget in (STEADY, *VARYING.values()):
        assert budget.samples(30e9) == 1
        assert budget.samples(3e9) > 1
