"""Settings that all tests share."""

from hypothesis import HealthCheck, settings

# The same examples on every run and machine, however busy the machine is.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")
