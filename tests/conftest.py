from hypothesis import HealthCheck, settings

pytest_plugins = ["pytester"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    if not config.pluginmanager.has_plugin("tickwire.testing.plugin"):
        config.pluginmanager.import_plugin("tickwire.testing.plugin")
